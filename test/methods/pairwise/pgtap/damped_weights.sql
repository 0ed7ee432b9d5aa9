-- Made-up votes that meet both rules: each subject's weight of games is what plain SQL makes of them.
BEGIN;
SELECT plan(6);
\i test/methods/pairwise/support.sql
SET LOCAL jit = off;
SET LOCAL timezone = 'UTC';
SELECT setseed(0.2);

SELECT new_arena(
    'b', '{"window": "500 hours", "surges": {"min_regulars": 50, "memory_days": 1}}', '{s1, s2, s3, s4, s5}'
);
CREATE PROCEDURE cast_votes(size integer, first text, voters text, since timestamptz, days float8) LANGUAGE sql AS $$
SELECT count(b.import_comparison(
    coalesce(first, 's' || 1 + n % 5),
    's' || CASE WHEN first IS NULL THEN 1 + (n + 1 + n / 5 % 4) % 5 ELSE 3 + n % 3 END,
    (ARRAY['a', 'b', 'tie'])[ceil(3 * random())], voters || CASE voters WHEN 'regular' THEN n % 97 ELSE n END,
    since + days * n / size * interval '1 day'
))
FROM generate_series(1, size) AS n
$$;
CALL cast_votes(900, NULL, 'regular', '2026-01-01', 40);
CALL cast_votes(200, 's1', 'flood', '2026-01-20', 0.99); -- The window opens on this day.
CALL cast_votes(250, 's2', 'drip', '2026-01-22', 18);
CALL cast_votes(150, 's2', 'rush', '2026-02-01', 0.99);
SELECT play('b', 's1', 's2', 30, 20, compared_at => '2026-02-01 12:00');
SELECT b.rebuild();
CALL cast_votes(30, 's2', 'late', '2026-02-01', 0.99);
SELECT b.retract('comparisons', ARRAY(SELECT id FROM b.comparisons WHERE id % 50 = 0), 'Made up.') AS correction \gset

CREATE VIEW games AS
SELECT id, compared_at, compared_at::date AS day, newcomer, unnest(ARRAY[a_id, b_id]) AS subject_id
FROM b.comparisons
WHERE flag IS NULL AND id % 50 <> 0 AND compared_at <= '2026-02-10 06:00';

CREATE TABLE sides AS
WITH votes AS (SELECT * FROM games WHERE newcomer IS NOT NULL AND compared_at > '2026-01-20 10:00'),

days AS (
    SELECT subject_id, day, count(*) AS size FROM votes GROUP BY 1, 2
),

caps AS (
    SELECT subject_id, greatest(20, 4 * percentile_cont(0.5) WITHIN GROUP (ORDER BY size)) AS cap FROM days GROUP BY 1
),

capped AS (
    SELECT votes.*, least(1, cap / size) AS of_day
    FROM votes INNER JOIN days USING (subject_id, day) INNER JOIN caps USING (subject_id)
),

limits AS (
    SELECT
        subject_id,
        (7 + 1.75 * (1 + sum(of_day) FILTER (WHERE NOT newcomer)) * least(
            (
                SELECT avg(newcomer::integer) / avg((NOT newcomer)::integer) FROM votes
                WHERE subject_id <> own.subject_id
            ),
            (
                SELECT avg(newcomer::integer) / avg((NOT newcomer)::integer) FROM games
                WHERE day BETWEEN '2026-01-20' AND '2026-02-09'
            )
        )) / sum(of_day) FILTER (WHERE newcomer) AS share
    FROM capped AS own
    GROUP BY subject_id
)

SELECT id, of_day, CASE WHEN newcomer THEN least(1, share) ELSE 1 END AS of_voter
FROM capped INNER JOIN limits USING (subject_id);

CREATE TABLE expected AS
SELECT subject_id, sum(coalesce(lower_weight, 1)) AS weight
FROM games
LEFT JOIN (SELECT id, min(of_day * of_voter) AS lower_weight FROM sides GROUP BY id) AS weighed USING (id)
WHERE compared_at > '2026-01-20 10:00'
GROUP BY subject_id;

SELECT is(count(*), 4::bigint, 'votes meet either rule, both and none')
FROM (SELECT DISTINCT of_day < 1 AS is_capped, of_voter < 1 AS is_limited FROM sides) AS kinds;
SELECT ok(bool_and(backlog[1] <= (SELECT max(id) FROM b.comparisons)), 'some are not folded') FROM b.caches;
SELECT is(count(*) FILTER (WHERE abs(have.weight - expected.weight) < 1e-9), 5::bigint, way || ' agrees with plain SQL')
FROM (
    VALUES
    ('the cache', NULL), ('the log', '{}'::jsonb),
    ('a cut', '{"comparisons": 9999, "subjects": 9, "corrections": 9}')
) AS ways (way, cut)
CROSS JOIN b.formula
CROSS JOIN b.inputs('2026-02-10 06:00', params, cut) AS have
INNER JOIN expected USING (subject_id)
GROUP BY way;
SELECT is_empty('SELECT detail FROM b.verify() WHERE NOT ok', 'both caches are as the log');

SELECT finish();
ROLLBACK;
