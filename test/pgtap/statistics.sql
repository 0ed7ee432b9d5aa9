BEGIN;
SELECT no_plan();
SET LOCAL search_path = public, merit;

-- Weights 1, 2, 3 on 2, 4, 9: sum(w) = 6, sum(w^2) = 14, mean = 37/6, sum(w (x - mean)^2) = 305/6.
CREATE TEMP TABLE s AS
SELECT summarize(x, w) AS s FROM (VALUES (2, 1), (4, 2), (9, 3), (NULL, 5), (5, NULL), (100, 0)) AS v (x, w);
SELECT is(sample_size(s), 3::bigint, 'NULL and weightless rows are skipped') FROM s;
SELECT near(total_weight(s), 6, 'total_weight') FROM s;
SELECT near(mean(s), 37 / 6.0, 'mean') FROM s;
SELECT near(effective_size(s), 36 / 14.0, 'effective_size') FROM s;
SELECT near(merit.stddev(s), sqrt(305 / 6.0 / (6 - 14 / 6.0)), 'stddev') FROM s;
SELECT near(std_error(s), sqrt(305 / 6.0 / (6 - 14 / 6.0) * 14 / 36), 'std_error') FROM s;
SELECT near(shrunk_mean(s, 5, 4), 5.7, 'shrunk_mean') FROM s;

SELECT results_eq(
    $$SELECT sample_size(s), total_weight(s), effective_size(s), mean(s), merit.stddev(s), shrunk_mean(s, 7, 2), k, v, c, m
    FROM (
        SELECT summarize(x), kish_ess(x), vibe(x), vote_confidence(x), composite(x, x) FROM generate_series(1, 0) AS x
    ) AS a (s, k, v, c, m)$$,
    $$VALUES (0::bigint, 0::float8, 0::float8, NULL::float8, NULL::float8, 7::float8, 0::float8, 0.5::float8, 0::float8,
        NULL::float8)$$,
    'no rows give the neutral values'
);
SELECT is(merit.stddev(summarize(3)), NULL, 'one row has no deviation');
SELECT is(sample_size(combine(s)), 0::bigint, 'no summaries combine to the empty one') FROM s WHERE FALSE;

SELECT near(vibe(v), 0.5 + 1 / 28.0, 'vibe') FROM unnest('{1, 1, 0, -1, NULL}'::smallint[]) AS v;
SELECT near(vibe(v, 2), 0.5 + 1 / 12.0, 'vibe with a prior') FROM unnest('{1, 1, 0, -1}'::bigint[]) AS v;
SELECT near(vote_confidence(v), 1 / 5.0, 'vote_confidence') FROM unnest('{1, 1, -1}'::numeric[]) AS v;
SELECT near(vote_confidence(v, w), -0.25, 'weighted') FROM (VALUES (1, 0.5), (-1, 1.5)) AS t (v, w);
SELECT near(vote_confidence(v, w, 0), -0.5, 'with no prior') FROM (VALUES (1, 0.5), (-1, 1.5)) AS t (v, w);
SELECT near(composite(v, w), 0.7, 'composite') FROM (VALUES (1::real, 0.2), (NULL, 0.5), (0.5, 0.3)) AS t (v, w);
SELECT near(kish_ess(w * scale), 1.6, 'kish_ess at ' || scale)
FROM unnest('{1, 3}'::float8[]) AS w, unnest('{1, 1e200, 1e-200}'::float8[]) AS scale
GROUP BY scale;

SELECT is(ARRAY[cadence(6, 12), cadence(13, 12), price_value(50, 200), price_value(300, 200)], '{0.5, 1, 0.75, 0}');
SELECT is(
    ARRAY[
        half_life_weight('7 days', '84 hours'), half_life_weight('0', '1 day'), half_life_weight('-1 hour', '1 day')
    ],
    '{0.25, 1, 1}'
);
SELECT is(wilson_interval(0, 0)::text, '(0,1)', 'no trials say nothing');
SELECT is(ARRAY[(wilson_interval(0, 7)).low, (wilson_interval(7, 7)).high], '{0, 1}', 'the ends are exact');
-- z = 1 covers erf(1 / sqrt(2)). Then 1.5 of 3 gives 0.5 +- 0.25.
SELECT near(low, 0.25, 'fractional counts, another confidence') FROM wilson_interval(1.5, 3, 0.6826894921370859);

SELECT refuses(statement, '22003', named)
FROM (
    VALUES
    ($$SELECT summarize('NaN'::float8)$$, 'NaN'),
    ($$SELECT summarize('-Infinity'::float8, 1)$$, '-Infinity'),
    ($$SELECT summarize(1, -2)$$, '-2'),
    ($$SELECT kish_ess('Infinity'::float8)$$, 'Infinity'),
    ($$SELECT composite(1, 'NaN')$$, 'NaN'),
    ($$SELECT vibe(1.5)$$, '1.5'),
    ($$SELECT vibe(1, -3)$$, '-3'),
    ($$SELECT vibe(1, n) FROM generate_series(1, 2) AS n$$, 'the same in every row'),
    ($$SELECT vote_confidence(1, -0.5)$$, '-0.5'),
    ($$SELECT vote_confidence(1, 1e308) FROM generate_series(1, 2)$$, 'Infinity'),
    ($$SELECT cadence(1, 0)$$, 'target 0'),
    ($$SELECT price_value(-1, 200)$$, '-1'),
    ($$SELECT half_life_weight('1 day', '0')$$, 'half-life'),
    ($$SELECT wilson_interval(4, 3)$$, '4'),
    ($$SELECT wilson_interval(1, 3, 95)$$, '95'),
    ($$SELECT shrunk_mean(summarize(1), 0, -1)$$, '-1')
) AS bad (statement, named);
SELECT refuses($$SELECT half_life_weight('1 day', '1 month')$$, '22023', 'month');

SET LOCAL extra_float_digits = -10;
SELECT is(summary_send(s::text::summary), summary_send(s), 'text is exact under any setting') FROM s;
RESET extra_float_digits;
SELECT refuses(format('SELECT %L::summary', bad), '22P02', 'summary')
FROM s, unnest(ARRAY[
    '', left(s::text, 20), s::text || 'x', replace(s::text, 'v1', 'v2'), replace(s::text, 'n=3', 'n=2'),
    replace(s::text, 'weight=6', 'weight=nan'), replace(s::text, 'stddev=', 'stddev=-')
]) AS bad;
SELECT refuses($$SELECT summarize_step('{1}', 1)$$, '22023', 'state');
SELECT refuses($$SELECT vibe_final('{1, NULL, 2}')$$, '22023', 'state');

SELECT results_eq(
    'SELECT mean(summarize(x) OVER w), kish_ess(1) OVER w FROM generate_series(1, 4) AS x
    WINDOW w AS (ROWS 1 PRECEDING)',
    'VALUES (1::float8, 1::float8), (1.5, 2), (2.5, 2), (3.5, 2)',
    'a moving window'
);
SELECT results_eq(
    'SELECT vibe(1, 0) OVER w, vote_confidence(1) OVER w FROM generate_series(1, 2) AS x WINDOW w AS (ORDER BY x)',
    'VALUES (1::float8, 1 / 3::float8), (1, 0.5)',
    'a growing window'
);

-- One partition is empty, so some workers see no rows.
SELECT setseed(0.1);
CREATE TABLE spread (part integer, x float8, w float8) PARTITION BY LIST (part);
CREATE TABLE spread_0 PARTITION OF spread FOR VALUES IN (0);
CREATE TABLE spread_1 PARTITION OF spread FOR VALUES IN (1);
CREATE TABLE spread_2 PARTITION OF spread FOR VALUES IN (2);
INSERT INTO spread SELECT 1 + n % 2, random() * 2 - 0.9 - n % 2 * 0.1, random() FROM generate_series(1, 20000) AS n;
DELETE FROM spread WHERE abs(x) > 1;
ANALYZE spread;
CREATE VIEW ours AS
SELECT
    merit.stddev(summarize(x)) AS a, composite(x, w) AS b, kish_ess(w) AS c, vibe(x, 3) AS d, vote_confidence(x, w) AS e
FROM spread;
CREATE TABLE plain AS
SELECT
    stddev_samp(x) AS a, sum(x * w) / sum(w) AS b, sum(w) ^ 2 / sum(w * w) AS c,
    0.5 + sum(x) / (2 * (count(*) + 3)) AS d, sum(x * w) / (sum(w) + 2) AS e
FROM spread;

SET LOCAL parallel_setup_cost = 0;
SET LOCAL parallel_tuple_cost = 0;
SET LOCAL min_parallel_table_scan_size = 0;
SET LOCAL enable_partitionwise_aggregate = on;
CREATE FUNCTION plan_of(query text) RETURNS SETOF text LANGUAGE plpgsql AS $$
BEGIN RETURN QUERY EXECUTE 'EXPLAIN ' || query; END
$$;
SELECT matches(string_agg(line, ' '), 'Gather.*Partial Aggregate', 'the plan is parallel')
FROM plan_of('TABLE ours') AS line;
CREATE TABLE in_parallel AS SELECT * FROM ours;
SELECT near(have.value::float8, want.value::float8, 'in parallel: ' || key, 1e-11)
FROM in_parallel, plain, jsonb_each(to_jsonb(in_parallel)) AS have
INNER JOIN LATERAL jsonb_each(to_jsonb(plain)) AS want USING (key);
SELECT near(merit.stddev(combine(s)), (SELECT a FROM plain), 'groups combine into the whole')
FROM (SELECT summarize(x) AS s FROM spread GROUP BY round(w * 50)) AS by_group;

SELECT finish();
ROLLBACK;
