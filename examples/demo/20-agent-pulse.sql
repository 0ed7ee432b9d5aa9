\echo
\echo '== AgentPulse, on made-up posts about made-up tools'
\o /dev/null
SELECT merit.create_board('pulse', 'agent_pulse');
SELECT pulse.add_subject(lower(name), name) FROM unnest('{Anvil, Bramble, Cinder, Dory}'::text[]) AS name;
SELECT pulse.add_subject('quill-2', 'Quill 2', 'model');
SELECT pulse.set_price('anvil', 20, verified => TRUE), pulse.set_price('cinder', 100, verified => TRUE);

-- Sixty days of posts. Bramble has become slow in the last thirty, and Dory has one fan who posts a lot.
-- This table has what each post truly says, which no classifier has touched.
CREATE TEMP TABLE posts AS
SELECT
    n,
    slug,
    jsonb_build_object('source', CASE WHEN n % 3 = 0 THEN 'hacker_news' ELSE 'github' END, 'id', slug || n) AS name,
    jsonb_build_object(
        'author', CASE WHEN slug = 'dory' THEN 'fan' ELSE 'user' || n END,
        'posted_at', now() - (n - 0.5) * days / size * interval '24 hours',
        'engagement', n % 7 * 3,
        'classifier', 'made-up-1',
        'experience', CASE WHEN n % 4 = 0 THEN 'secondhand' ELSE 'firsthand' END,
        'themes', jsonb_build_array(CASE WHEN n % 5 < 3 THEN 'latency' ELSE 'refactoring' END)
    ) AS post,
    quality + n % 3 - 1 AS quality,
    CASE WHEN n <= size / 2 THEN speed ELSE old_speed END + n % 5 / 2 - 1 AS speed
FROM (
    VALUES
    ('anvil', 200, 60, 1, 0, 0),
    ('bramble', 160, 60, 0, -1, 1),
    ('cinder', 70, 60, 1, 1, 1),
    ('dory', 100, 1, 1, 1, 1),
    ('quill-2', 90, 60, -1, 0, 0)
) AS made_up (slug, size, days, quality, speed, old_speed)
CROSS JOIN generate_series(1, size) AS n;

CREATE FUNCTION pg_temp.labels(slug text, quality integer, speed integer) RETURNS jsonb LANGUAGE sql
RETURN jsonb_build_object('mentions', jsonb_build_array(jsonb_build_object(
    'subject', slug, 'dimensions', jsonb_build_object('code_quality', quality, 'speed', speed)
)));

-- The classifier overlooks the code's quality in every seventh post, and gets the speed backwards in every ninth.
SELECT pulse.ingest(jsonb_agg(name || post || pg_temp.labels(
    slug, CASE WHEN n % 7 > 0 THEN quality END, CASE WHEN n % 9 = 0 THEN -speed ELSE speed END
)))
FROM posts;
\o

\echo
\echo 'Ranks are withheld until the classifier is verified:'
SELECT rank, name, round(score::numeric, 2) AS score, status FROM pulse.leaderboard WHERE subject = 'anvil';

\echo 'The reference labels are the made-up truth of 100 posts. The classifier has made-up mistakes, and needs an F1 of 0.8:'
SELECT pulse.add_reference(jsonb_agg(name || pg_temp.labels(slug, quality, speed))) AS reference_labels
FROM posts
WHERE n <= 20;
SELECT round(pulse.verify_classifier('made-up-1')::numeric, 2) AS f1;
SELECT agreed, extra, missed, passed FROM pulse.verifications;

\echo 'The leaderboard. Dory''s hundred posts are all by one fan:'
SELECT
    category, rank, name, round(score::numeric, 2) AS score, status, sample_size,
    round(independent::numeric, 1) AS independent, confidence, monthly_usd
FROM pulse.leaderboard;

\echo 'What has changed since the 30 days before?'
SELECT subject, round(change::numeric, 2) AS change, significant FROM pulse.trends WHERE change IS NOT NULL;

\echo 'What do people say about Bramble?'
SELECT theme, reports, round(score::numeric) AS score FROM pulse.themes WHERE subject = 'bramble';
SELECT component, arithmetic FROM pulse.explain('bramble') WHERE weight > 0;
