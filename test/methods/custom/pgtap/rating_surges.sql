-- Floods of ratings, by arithmetic; and made-up ratings, against plain SQL.
BEGIN;
SELECT no_plan();
CREATE FUNCTION ago(days float8) RETURNS timestamptz LANGUAGE sql STABLE
RETURN date_trunc('day', now(), 'UTC') - days * interval '24 hours';
SELECT merit.create_board('b', 'custom', '{"components": {
    "stars": {"weight": 1, "statistic": "mean", "range": [1, 5], "public": true}}}');
SELECT b.add_subject('a'), b.add_subject('z');

-- Ten days of two ratings, 1 and 3. Then 200 fives in one day, which weigh 20: (40 + 100) / 40 = 3.5.
SELECT count(b.import_rating('a', 'stars', 1 + 2 * (n % 2), 'honest ' || n, ago(2 + n / 2)))
FROM generate_series(0, 19) AS n;
CREATE TEMP TABLE calm AS SELECT * FROM b.uncertainty WHERE subject = 'a';
SELECT count(b.import_rating('a', 'stars', 5, 'shill ' || n, ago(1))) FROM generate_series(1, 200) AS n;
SELECT is(statistics -> 'stars', '{"samples": 220, "statistic": 3.5}', 'a day has a cap') FROM b.leaderboard
WHERE subject = 'a';
SELECT near(score, 100 * (1040 / 220.0 - 1) / 4, 'unless the rules are off') FROM b.what_if('{"surges": null}')
WHERE subject = 'a';
SELECT results_eq(
    'SELECT subject, day, votes, newcomers, round(weight::numeric, 9), direction FROM b.surges',
    $$VALUES ('a', (ago(1) AT TIME ZONE 'UTC')::date, 200::bigint, 200::bigint, 20.0, 1::float8)$$, 'surges lists it'
);
SELECT alike(arithmetic, '220 votes are damped to a weight of 40 (one day''s weigh at most 20); mean of 220 = 3.5;%',
    'explain too')
FROM b.explain('a') WHERE component = 'stars';
SELECT near(flooded.score_low, calm.score_low, 'the bounds still hold those without the flood', 1e-9)
FROM b.uncertainty AS flooded INNER JOIN calm USING (subject);
SELECT near(score, 100 * (merit.wilson_interval(40, 40)).low, 'Wilson''s trials are the damped weight', 1e-9)
FROM b.what_if('{"components": {"stars": {"statistic": "wilson_lower", "range": null}}}') WHERE subject = 'a';

-- The day of the flood keeps 10 of its ratings, and the day after is capped in its place: (40 + 50 + 20) / 50.
SELECT count(b.import_rating('a', 'stars', 1, 'shill ' || n, ago(0))) FROM generate_series(1, 190) AS n;
SELECT near((statistics #> '{stars, statistic}')::float8, 2.2, 'a replaced rating leaves its day') FROM b.leaderboard
WHERE subject = 'a';

-- 100 regulars and 10 newcomers rate z, so a's newcomers weigh 7 + 1.75 * (0 + 1) * 0.1.
SELECT merit.create_board('c', 'custom', '{"components": {
    "likes": {"weight": 1, "statistic": "count", "range": [0, 100], "window": "5 days", "public": true}}}');
SELECT c.add_subject('a'), c.add_subject('z');
SELECT count(c.import_rating('z', 'likes', 1, 'old ' || n, ago(days)))
FROM unnest('{99, 0}'::integer[]) AS days, generate_series(1, 100) AS n;
SELECT count(c.import_rating(CASE WHEN n <= 10 THEN 'z' ELSE 'a' END, 'likes', 1, 'new ' || n, ago(0)))
FROM generate_series(1, 60) AS n;
SELECT near(score, 7.175, 'newcomers have a limit') FROM c.leaderboard WHERE subject = 'a';

SELECT setseed(0.17);
SELECT merit.create_board('p', 'custom', '{"components": {
    "all": {"weight": 1, "statistic": "shrunk_mean", "range": [0, 10], "prior": 5, "prior_weight": 2, "public": true},
    "recent": {"weight": 1, "statistic": "mean", "range": [0, 10], "window": "250 hours", "public": true},
    "fading": {"weight": 1, "statistic": "mean", "range": [0, 10], "half_life": "5 days", "public": true}},
    "surges": {"day_floor": 2, "day_multiple": 1, "newcomer_floor": 1, "newcomer_multiple": 1, "min_regulars": 5}}');
INSERT INTO p.subjects (slug) SELECT 's' || n FROM generate_series(1, 5) AS n;
CREATE FUNCTION feed(size integer) RETURNS bigint LANGUAGE sql AS $$
SELECT count(p.import_rating(
    's' || ceil(5 * random() ^ 2), ('{all, recent, fading}'::text[])[ceil(3 * random())], random() * 10,
    'visitor ' || ceil(400 * random() ^ 2), ago(floor(60 * random() ^ 2) / 2)
)) FROM generate_series(1, size)
$$;
SELECT feed(2000), p.rebuild();
SELECT p.retract('ratings', ARRAY(SELECT id FROM p.ratings WHERE random() < 0.1), 'Made up.'), feed(200);
SELECT cmp_ok(count(first_id), '>', 300::bigint, 'many rate again') FROM p.ratings;

CREATE TEMP TABLE estimated AS
SELECT as_of, is_damped, cut IS NULL AS is_cached, component, prior_weight, estimates.*
FROM unnest('{0, 0.3, 4, 17.5}'::float8[]) AS days, ago(days) AS as_of, p.formula,
    unnest('{t, f}'::boolean[]) AS is_damped, unnest('{NULL, "{}"}'::jsonb[]) AS cut,
    p.estimates(as_of, CASE WHEN is_damped THEN params ELSE params - 'surges' END, cut),
    p.rules(params)
WHERE rules.place = estimates.place AND subject_id > 0;
SELECT is(count(*), 120::bigint, 'undamped, by the cache and by the log, each visitor''s latest counts')
FROM estimated AS have
INNER JOIN LATERAL (
    SELECT count(*) AS samples, (sum(weight * value) + 5 * prior_weight) / (sum(weight) + prior_weight) AS estimate
    FROM (
        SELECT DISTINCT ON (visitor) value, rated_at,
            CASE WHEN component = 'fading' THEN 0.5 ^ (extract(EPOCH FROM as_of - rated_at) / 432000)
            ELSE 1 END AS weight
        FROM p.ratings
        WHERE (subject_id, component) = (have.subject_id, have.component) AND rated_at <= as_of AND flag IS NULL
            AND NOT id <@ (SELECT row_ids FROM p.corrections)
        ORDER BY visitor ASC, rated_at DESC, id DESC
    ) AS latest
    WHERE component <> 'recent' OR rated_at > as_of - interval '250 hours'
) AS want ON want.samples = have.samples AND abs(want.estimate - have.estimate) < 1e-9
WHERE NOT is_damped;

SELECT ok(
    count(*) = 60 AND count((cached.rated).day_cap) > 10 AND count((cached.rated).newcomer_limit) > 5,
    'damped by both rules, the cache and the log agree'
)
FROM estimated AS cached INNER JOIN estimated AS logged USING (as_of, is_damped, subject_id, component, samples)
WHERE is_damped AND cached.is_cached AND NOT logged.is_cached
    AND abs(cached.estimate - logged.estimate) + abs(cached.total_weight - logged.total_weight) < 1e-9;

SELECT p.publish(), feed(100);
SELECT p.publish();
SELECT is_empty('SELECT * FROM p.verify() WHERE NOT ok', 'and so do publications');

-- The same values as measurements and as ratings.
SELECT merit.create_board('twins', 'custom', jsonb_build_object('components', jsonb_build_object(
    'kept', rule || '{"weight": 0}', 'rated', rule || '{"weight": 1, "public": true}'), 'surges', NULL))
FROM (
    SELECT '{"statistic": "shrunk_mean", "range": [0, 10], "prior": 6, "prior_weight": 3, "min_samples": 0}'::jsonb
) AS given (rule);
INSERT INTO twins.subjects (slug) SELECT 's' || n FROM generate_series(0, 8) AS n;
SELECT count(twins.measure(slug, 'kept', value) || twins.rate_as(slug, 'rated', value, account))
FROM (
    SELECT 's' || n AS slug, round(n + 2 * random()) AS value, n || '-' || k AS account
    FROM generate_series(1, 8) AS n, generate_series(1, n * n) AS k
) AS drawn;
CREATE TEMP VIEW bounds AS
SELECT subject, round(score_low::numeric, 6) AS low, round(score_high::numeric, 6) AS high, rank_best, rank_worst
FROM twins.uncertainty;
CREATE TEMP TABLE rated_bounds AS TABLE bounds;
SELECT twins.revise_formula('{"components": {"kept": {"weight": 1}, "rated": null}}', 'The other twin.');
SELECT bag_eq('TABLE rated_bounds', 'TABLE bounds', 'undamped ratings have the bounds of measurements');

SELECT finish();
ROLLBACK;
