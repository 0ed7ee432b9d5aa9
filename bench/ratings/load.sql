-- Made-up ratings of 1,000 subjects, in time order over 400 days. Every 50th replaces the one before it.
-- No window cuts through them, so whole hours change no read, and spare the set-up a bucket for every minute.
\i bench/fill.sql
\set formula '{"components": {"stars": {"weight": 1, "statistic": "shrunk_mean", "range": [1, 5], "prior": 3,'
\set formula :formula '"prior_weight": 25, "public": true}}}'
SELECT merit.create_board('films', 'custom', :'formula');
SELECT merit.create_board('live', 'custom', :'formula');
SELECT merit.create_board('agents', 'agent_index');
INSERT INTO films.subjects (slug) SELECT 's' || n FROM generate_series(1, 1000) AS n;
INSERT INTO live.subjects (slug) SELECT slug FROM films.subjects;
INSERT INTO agents.subjects (slug) SELECT slug FROM films.subjects;
SELECT setseed(0.1);

CALL fill(
    'films.ratings',
    'id, subject, subject_id, component, series, value, rated_at, rated_on, recorded_at, newcomer, live, '
    'formula_version, visitor, replaces, first_id',
    format($$
    SELECT
        n, 's' || film, film, 'stars', merit.series_key('stars', film), ceil(5 * random() ^ (0.3 + film %% 7 / 10::float8)),
        rated_at, (rated_at AT TIME ZONE 'UTC')::date, now(), n / 1000 %% 4 = 0, TRUE,
        1, decode(md5(coalesce(earlier, n)::text), 'hex'), earlier, earlier
    FROM generate_series(1, %1$s) AS n
    CROSS JOIN LATERAL (SELECT CASE WHEN n %% 50 = 0 THEN n - 1 END) AS link (earlier)
    CROSS JOIN LATERAL (
        SELECT
            1 + coalesce(earlier, n) %% 1000,
            date_trunc('hour', now() - (1 - n::float8 / %1$s) * interval '9600 hours')
    ) AS drawn (film, rated_at)
$$, :size)); -- noqa: L016
SELECT films.rebuild();
VACUUM ANALYZE films.ratings;

CREATE VIEW plain_scores AS
SELECT subject, 25 * ((sum(value) + 3 * 25) / (count(*) + 25) - 1) AS score
FROM films.ratings AS rating
WHERE flag IS NULL AND NOT EXISTS (SELECT 1 FROM films.ratings AS later WHERE later.replaces = rating.id)
GROUP BY subject;
