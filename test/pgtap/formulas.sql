BEGIN;
SELECT no_plan();

SELECT merit.create_board('b', 'agent_index', '{"price_ceiling": 100}');
SELECT b.add_subject('a'), b.set_price('a', 50, effective_at => '2020-01-01');
SELECT near(score, 50, 'create_board takes parameters') FROM b.leaderboard;

SELECT is(b.revise_formula('{"weights": {"pricing": 0.6, "vibe": 0.1}, "price_ceiling": 200}', 'Price first.'), 2);
SELECT is(params -> 'weights', '{"pricing": 0.6, "cadence": 0.3, "vibe": 0.1}', 'changes merge deeply') FROM b.formula;
SELECT near(score, 100 * (0.6 * 0.75 + 0.4 * 0.5), 'a revision applies at once') FROM b.leaderboard;
SELECT results_eq(
    $$SELECT formula_version, score FROM b.leaderboard_at((SELECT effective_at FROM b.formula) - interval '1 us')$$,
    'VALUES (1, 50::float8)',
    'and leaves the past alone'
);
DO $$BEGIN
    PERFORM b.revise_formula('{"address_limit": null}', 'Off.');
    CREATE TEMP TABLE seen AS SELECT formula_version FROM b.leaderboard;
END$$;
SELECT is(formula_version, 3, 'the statement that revises sees the revision') FROM seen;
SELECT ok(NOT params ? 'address_limit', 'null removes an optional key') FROM b.formula;

SELECT refuses(format($$SELECT b.revise_formula(%L, 'x')$$, changes), '22023', named)
FROM (
    VALUES
    ('{"weights": {"pricing": 0.5}}', '0.9'),
    ('{"weights": {"pricing": 0.60000000000000000001}}', '1.00000000000000000001'),
    ('{"weights": {"pricing": -0.1, "vibe": 0.8}}', '-0.1'),
    ('{"weights": {"aider": 0}}', 'weights.aider'),
    ('{"weights.vibe": 0.1}', 'weights.vibe'),
    ('{"weights": 1}', 'weights'),
    ('{"adress_limit": null}', 'adress_limit'),
    ('{"daily_cap": null}', 'daily_cap'),
    ('{"daily_cap": 2.5}', '2.5'),
    ('{"daily_cap": "40"}', '40'),
    ('{"price_ceiling": 0}', 'price_ceiling'),
    ('{"price_ceiling": 1e-400}', 'price_ceiling'),
    ('{"vibe_window": "1 month"}', 'month'),
    ('{"vibe_window": "-3 days"}', '-3 days'),
    ('{"vibe_window": "3 days ago"}', 'ago'),
    ('{"vibe_window": "soon"}', 'soon'),
    ('{"vibe_window": 30}', '30'),
    ('{"burst_window": "2 days"}', '2 days'),
    ('[]', 'not a JSON object'),
    (NULL, 'not a JSON object')
) AS bad (changes, named);
SELECT refuses($$SELECT b.revise_formula(jsonb_build_object('x', repeat('y', 70000)), 'x')$$, '54000', 'too large');
SELECT refuses(
    $$SELECT b.revise_formula((repeat('{"a":', 20) || 1 || repeat('}', 20))::jsonb, 'x')$$, '54000', 'too deep'
);
SELECT refuses($$SELECT b.revise_formula('{}', NULL)$$, '22023', 'note');
SELECT refuses(statement, '22023', 'only_subject_id')
FROM unnest(ARRAY[
    $$SELECT b.what_if('{"only_subject_id": 1}')$$, $$SELECT b.revise_formula('{"only_subject_id": 1}', 'One.')$$
]) AS statement;
SELECT throws_like(
    $$INSERT INTO b.formulas SELECT 4, params || '{"only_subject_id": 1}', 'One.', now() FROM b.formula$$,
    '%only_subject_id%', 'nor can a row that comes in as a mirror''s does leave subjects out'
);
SELECT is(count(*), 3::bigint, 'no refused revision was stored') FROM b.formulas;

SELECT finish();
ROLLBACK;
