-- Each statistic and option of the custom method, against arithmetic.
BEGIN;
SELECT plan(39);
SET LOCAL jit = off; -- As in a board's own reads.
SELECT merit.create_board('b', 'custom');
INSERT INTO b.subjects (slug) VALUES ('a'), ('z');

SELECT results_eq(
    'SELECT rank, score, status, statistics FROM b.leaderboard WHERE subject = ''a''',
    $$VALUES (NULL::bigint, NULL::float8, 'no data', '{}'::jsonb)$$,
    'a board with no components ranks nobody'
);

SELECT b.revise_formula('{"components": {
    "x": {"weight": 1, "statistic": "latest", "range": [0, 10]},
    "y": {"weight": 1, "statistic": "latest", "range": [0, 1]}}}', 'Opens the log.');
SELECT b.measure('a', 'x', 2, 1, '2026-01-01 00:00Z');
SELECT b.measure('a', 'x', 8, 2, '2026-01-03 00:00Z');
SELECT b.measure('a', 'x', 4, 1, '2026-01-02 00:00Z');
SELECT b.measure('a', 'y', (n <= 81)::integer, 1, '2026-01-01 00:00Z') FROM generate_series(1, 263) AS n;

CREATE FUNCTION assessed(components jsonb, subject text, as_of timestamptz DEFAULT '2026-01-03 00:00Z')
RETURNS b.assessment LANGUAGE sql AS $$
SELECT a.* FROM b.changed_params('{}', jsonb_build_object('components', $1)) AS params, b.assess($3, params, NULL) AS a
WHERE a.subject = $2
$$;
CREATE FUNCTION score(components jsonb, subject text, as_of timestamptz DEFAULT '2026-01-03 00:00Z') RETURNS float8
LANGUAGE sql AS $$
SELECT full_marks * merit.weighted_mean(component_values, weights) FROM assessed($1, $2, $3)
$$;
CREATE FUNCTION x(statistic text, options jsonb DEFAULT '{}') RETURNS jsonb LANGUAGE sql AS $$
SELECT jsonb_build_object('x', jsonb_build_object('weight', 1, 'statistic', $1, 'range', ARRAY[0, 10]) || $2)
$$;

SELECT near(score(x(statistic, options::jsonb), subject), want::float8, description)
FROM (
    VALUES
    ('latest', '{}', 'a', 80, 'latest goes by event time'),
    ('mean', '{}', 'a', 10 * (2 + 4 + 2 * 8) / 4.0, 'mean is weighted'),
    ('shrunk_mean', '{"prior": 7, "prior_weight": 6}', 'a', 10 * (22 + 42) / 10.0, 'shrunk_mean'),
    ('shrunk_mean', '{"prior": 7, "prior_weight": 0}', 'a', 55, 'a prior of no weight'),
    ('shrunk_mean', '{"prior": 7, "prior_weight": 6, "min_samples": 0}', 'z', 70, 'the prior alone'),
    ('count', '{}', 'a', 40, 'count sums the weights'),
    ('count', '{}', 'z', 0, 'a count of nothing is 0'),
    ('latest', '{"range": [10, 0]}', 'a', 20, 'less is better'),
    ('latest', '{"range": [0, 5]}', 'a', 100, 'clamped above'),
    ('latest', '{"range": [9, 10]}', 'a', 0, 'clamped below'),
    ('mean', '{"window": "2 days"}', 'a', 200 / 3.0, 'a window leaves its start out'),
    ('mean', '{"window": "2 days 1 microsecond"}', 'a', 55, 'and holds the next moment'),
    ('count', '{"half_life": "1 day"}', 'a', 10 * (0.25 + 0.5 + 2), 'decayed count'),
    ('mean', '{"half_life": "1 day"}', 'a', 10 * (0.5 + 2 + 16) / 2.75, 'decayed mean'),
    ('mean', '{"half_life": "1 day", "window": "2 days"}', 'a', 10 * 18 / 2.5, 'decay within a window'),
    ('shrunk_mean', '{"half_life": "1 day", "prior": 1, "prior_weight": 1}', 'a', 195 / 3.75, 'a prior does not decay'),
    ('mean', '{"min_samples": 3}', 'a', 55, 'just enough rows'),
    ('mean', '{"min_samples": 4, "missing": 0.25}', 'a', 25, 'min_samples counts rows, not weight')
) AS cases (statistic, options, subject, want, description);

SELECT near(
    score('{"y": {"weight": 1, "statistic": "wilson_lower"}}', 'a'), 25.53,
    'wilson_lower of 81 in 263 is that of Newcombe (1998)', 2e-4
);
SELECT near(
    score('{"y": {"weight": 1, "statistic": "wilson_lower", "confidence": 0.6826894921370859}}', 'a'),
    100 * (81.5 - sqrt(81 * 182 / 263.0 + 0.25)) / 264, 'and at one standard deviation'
);
SELECT near(score(x('latest'), 'a', '2026-01-02 12:00Z'), 40, 'latest at an earlier moment');
SELECT is(score(x('latest', '{"window": "1 day"}'), 'a', '2026-01-04 00:00Z'), NULL, 'a latest value goes stale');
SELECT near(score(x('mean', '{"half_life": "1 second"}'), 'a', '2026-06-01Z'), 80, 'a mean outlives its weights');
SELECT near(score(x('count', '{"half_life": "1 second"}'), 'a', '2026-06-01Z'), 0, 'a count does not');

SELECT is((assessed(x('mean'), 'z')).status, 'no data', 'missing is unranked by default');
SELECT is((assessed(x('mean', '{"missing": "redistribute"}'), 'z')).status, 'no data', 'nothing to redistribute to');
SELECT near(score(x('latest') || jsonb_build_object('w', other::jsonb), 'a'), want::float8, description)
FROM (
    VALUES
    ('{"weight": 3, "statistic": "count", "range": [0, 1]}', 20, 'weights need not sum to 1'),
    ('{"weight": 3, "statistic": "mean", "range": [0, 1], "missing": "redistribute"}', 80, 'redistribute'),
    ('{"weight": 3, "statistic": "mean", "range": [0, 1], "missing": 0.4}', 50, 'a value stands in'),
    ('{"weight": 0, "statistic": "mean", "range": [0, 1]}', 80, 'a component of no weight unranks nobody')
) AS cases (other, want, description);

SELECT is(arithmetic[1], '(4 * 5.5 + 6 * 7) / (4 + 6) = 6.4; (6.4 - 0) / (10 - 0) = 0.64', 'the arithmetic')
FROM assessed(x('shrunk_mean', '{"prior": 7, "prior_weight": 6}'), 'a');

SELECT b.measure('a', 'x', 9, 1, '2026-01-03 00:00Z') AS tie \gset
SELECT near(score(x('latest'), 'a'), 90, 'the later entry wins a tie');
SELECT b.retract_measurement(:tie, 'A slip.');
SELECT near(score(x('latest'), 'a'), 80, 'until it is retracted');

SELECT b.measure('a', 'x', 1e40, 1, '2026-01-02 00:00Z') AS huge \gset
SELECT b.measure('a', 'x', 0, 1e12, '2026-01-02 00:00Z') AS heavy \gset
SELECT b.rebuild();
SELECT b.retract_measurement(:huge, 'A slip.'), b.retract_measurement(:heavy, 'A slip.');
SELECT results_eq(
    $$SELECT component_values[1], samples[4] AS size FROM assessed(x('mean'), 'a')$$,
    'VALUES (0.55::float8, 16 / 6::float8)', 'huge mistakes in the cache leave no trace'
);

SELECT is(
    merit.statistics_json(component, statistic, samples)::text,
    jsonb_object_agg(component, jsonb_build_object('statistic', statistic::numeric, 'samples', samples))::text,
    'the column statistics is what the server''s own functions would make'
)
FROM (
    VALUES ('b', 1 / 3::float8, 3::bigint), ('a "long" é', NULL, 0), ('c', -1e50, 9007199254740993), ('', 1e-50, 1)
) AS given (component, statistic, samples);

CREATE TEMP TABLE sheet AS
SELECT merit.score_sheet(subject_id, place, value, weight, statistic, samples) AS cells
FROM (
    VALUES (9, 2, 0.5, 2, 7, 3), (0, 2, NULL, 2, NULL, 0), (0, 1, 0.25, 1, NULL, 0), (4, 1, 1, 1, -1.5, 8)
) AS given (subject_id, place, value, weight, statistic, samples);
SELECT results_eq(
    $$SELECT merit.has_score(cells, id), merit.values_on(cells, id), merit.statistics_on(cells, id, '{ab, c}') -> 'ab'
    FROM sheet, unnest('{4, 5, 9}'::integer[]) AS id$$,
    $$VALUES
    (FALSE, '{1, NULL}'::float8[], '{"samples": 8, "statistic": -1.5}'::jsonb),
    (FALSE, '{0.25, NULL}', '{"samples": 0, "statistic": null}'),
    (TRUE, '{0.25, 0.5}', '{"samples": 0, "statistic": null}')$$,
    'subject 0 fills the gaps of a sheet'
);
SELECT throws_like(
    $$SELECT merit.statistics_on(cells, 4, '{a}') FROM sheet$$, '%component count%', 'each place has a name'
);
SELECT throws_like(
    'SELECT merit.values_on(merit.score_sheet(1, 3, 0, 0, 0, 0), 1)', '%place%', 'and is one that subject 0 has'
);

SELECT finish();
ROLLBACK;
