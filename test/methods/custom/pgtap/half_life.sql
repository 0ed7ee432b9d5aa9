-- A half-life from the cache's buckets for decay, against plain SQL in 40 digits.
BEGIN;
SELECT plan(13);
SET LOCAL jit = off;
SET LOCAL timezone = 'UTC';
SELECT setseed(0.3);

-- 28 days and 42 hours are the shortest half-lives that the two widths of bucket serve.
CREATE TABLE rules (component text, half_life interval, "window" interval);
INSERT INTO rules VALUES
('slow', '36500 days', NULL), ('wide', '28 days', '100 days'), ('narrow', '27 days', '40 days 5 hours'),
('daily', '42 hours', '9 days'), ('brief', '41 hours', '20 days'), ('plain', NULL, NULL);
SELECT merit.create_board('b', 'custom', jsonb_build_object('components', jsonb_object_agg(
    component, '{"weight": 1, "statistic": "mean", "range": [0, 1]}'::jsonb
)))
FROM rules;
INSERT INTO b.subjects (slug) VALUES ('busy'), ('rare'), ('gone');

-- Many rows lie on the first or the last moment of a day, where the terms that are left out weigh most.
CREATE PROCEDURE feed(size integer) LANGUAGE sql AS $$
INSERT INTO b.measurements (subject, component, value, weight, measured_at)
SELECT
    subject, (ARRAY['slow', 'wide', 'narrow', 'daily', 'brief', 'plain'])[1 + n % 6], random(), 10 ^ (8 * random() - 4),
    timestamptz '2026-01-01' + floor(CASE subject WHEN 'gone' THEN 20 ELSE 150 END * random()) * interval '1 day'
    + (ARRAY[0, 86399.999999, 86400 * random()])[ceil(3 * random())] * interval '1 second'
FROM (
    SELECT n, (ARRAY['busy', 'rare', 'gone'])[width_bucket(random(), '{0, 0.9, 0.95}'::float8[])] AS subject
    FROM generate_series(1, size) AS n
) AS drawn
$$;

CREATE VIEW differences AS
WITH expected AS (
    SELECT
        as_of, series, count(*) AS samples, sum(w) AS total_weight, sum(w * value::numeric) / sum(w) AS mean,
        sum(w) * sum(w) / sum(w * w) AS effective_size
    FROM unnest('{2026-01-10 07:00, 2026-04-20, 2026-06-01 12:00}'::timestamptz[]) AS as_of
    CROSS JOIN b.measurements
    INNER JOIN rules USING (component)
    CROSS JOIN LATERAL (
        SELECT weight::numeric * coalesce(
            0.5 ^ round(extract(EPOCH FROM as_of - measured_at)::numeric(60, 40) / extract(EPOCH FROM half_life), 40), 1
        )
        OFFSET 0
    ) AS decayed (w)
    WHERE
        measured_at <= as_of AND (measured_at > as_of - rules.window) IS NOT FALSE
        AND id NOT IN (SELECT measurement_id FROM b.retractions)
    GROUP BY as_of, series
)

SELECT as_of, series
FROM expected
FULL JOIN (
    SELECT as_of, input.*
    FROM (SELECT DISTINCT as_of FROM expected) AS moments, b.formula, b.inputs(as_of, params, NULL) AS input
) AS have USING (as_of, series)
WHERE (
    have.samples = expected.samples AND abs(have.mean - expected.mean) < 2e-14
    AND abs(have.total_weight / expected.total_weight - 1) < 2e-14
    AND abs(have.effective_size / expected.effective_size - 1) < 2e-13
) IS NOT TRUE;

CALL feed(1500);
SELECT is_empty('SELECT 1 FROM b.cache_buckets WHERE seconds < 0', 'a board without a half-life pays for none');
SELECT b.revise_formula(
    jsonb_build_object('components', jsonb_object_agg(
        component, jsonb_strip_nulls(to_jsonb(rules) - 'component')
    )),
    'Old rows fade.'
) AS version
FROM rules \gset
SELECT results_eq(
    'SELECT DISTINCT seconds FROM b.cache_buckets WHERE seconds < 0 ORDER BY 1', ARRAY[-16 * 86400, -86400],
    'the first half-life makes its buckets'
);
SELECT is_empty('TABLE differences', 'they give the sums to rounding');

CALL feed(600);
CALL feed(30);
SELECT ok(backlog[1] BETWEEN 2000 AND 2130, 'later rows are folded, but for the last') FROM b.caches
WHERE name = 'measurement_facts';
INSERT INTO b.retractions (measurement_id, reason) SELECT id, 'A slip.' FROM b.measurements WHERE id % 150 = 7;
SELECT is_empty('TABLE differences', 'and with late, unfolded and retracted rows');
SELECT b.publish() AS digest \gset
SELECT is_empty('SELECT detail FROM b.verify() WHERE NOT ok', 'the cache, the publication and recompute agree');

-- Without a width of bucket, the half-lives that it serves lose rows.
CREATE FUNCTION count_of(component text) RETURNS bigint LANGUAGE sql AS $$
SELECT samples FROM b.formula, b.inputs('2026-06-01', jsonb_build_object(
    'components', jsonb_build_object(component, params -> 'components' -> component)
), NULL)
WHERE series = merit.series_key(component, 1)
$$;
CREATE TABLE counts AS SELECT component, count_of(component) AS samples FROM rules;
CREATE VIEW losers AS SELECT component FROM counts WHERE count_of(component) IS DISTINCT FROM samples ORDER BY 1;
DELETE FROM b.cache_buckets WHERE seconds = -16 * 86400;
SELECT results_eq('TABLE losers', ARRAY['slow', 'wide'], 'buckets of 16 days serve half-lives from 28 days');
SELECT alike(detail, '%for decay%', 'verify misses them') FROM b.verify() WHERE item = 'cache measurement_facts';
DELETE FROM b.cache_buckets WHERE seconds = -86400;
SELECT results_eq('TABLE losers', ARRAY['daily', 'narrow', 'slow', 'wide'], 'and days those from 42 hours');
SELECT b.rebuild();
SELECT is_empty('TABLE losers', 'rebuild makes them again');

SELECT merit.create_board('c', 'custom', '{"components": {"x": {
    "weight": 1, "statistic": "mean", "range": [0, 1], "half_life": "42 hours"
}}}');
SELECT ok(for_decay, 'a first formula can have a half-life') FROM c.caches WHERE name = 'measurement_facts';
INSERT INTO c.subjects (slug) VALUES ('old');
INSERT INTO c.measurements (subject, component, value, measured_at) VALUES
('old', 'x', 0.5, '1971-01-01'), ('old', 'x', 0, '2001-01-01'), ('old', 'x', 1, '2001-01-02 18:00');
SELECT c.rebuild();
SELECT near(score, 100 / 1.5, 'a series that ended 5,000 half-lives ago keeps its mean', 1e-13) FROM c.leaderboard;

SELECT merit.create_board('d', 'custom', '{"components": {"x": {
    "weight": 1, "statistic": "mean", "range": [0, 1], "half_life": "42 hours", "public": true
}}}');
SELECT is_empty('SELECT 1 FROM d.caches WHERE for_decay', 'a half-life of ratings needs no such buckets');

SELECT finish();
ROLLBACK;
