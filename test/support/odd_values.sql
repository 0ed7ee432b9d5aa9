-- What the tests of odd input share: a board of every method, the number of :tries, and seeded choices among values at
-- the edges of their types.
SET LOCAL jit = off;
SET LOCAL client_min_messages = error;
\set tries `echo ${MERIT_MUTATIONS:-25}`
\i test/support/every_board.sql

CREATE FUNCTION one_of(choices anyarray) RETURNS anyelement LANGUAGE sql AS $$
SELECT choices[1 + floor(random() * cardinality(choices))]
$$;

CREATE FUNCTION odd_number() RETURNS text LANGUAGE sql AS $$
SELECT one_of('{0, 1, -1, 0.5, 2, 200, 5e-324, 1e-310, 1e-160, 1e-99, 1e-12, 1e6, 1e9, 1e12, 1e50, 1e308}'::text[])
$$;

CREATE FUNCTION odd_json() RETURNS jsonb LANGUAGE sql AS $$
SELECT CASE WHEN random() < 0.5 THEN odd_number()::jsonb ELSE one_of(ARRAY[
    'null', 'true', '[]', '{}', '[[1]]', '[0, 1e-49]', '{"a": null}', '""', '" "', '"\u001b[2J"', '"%s $1 \\ ''"',
    '"É\u0301"', '"1 second"', '"36525 days"', '"1 month"', '"infinity"', '"0000-01-01T00:00:00Z"', '"../a"', '"s2"',
    '"2026-02-30T00:00:00Z"', '1e400', '1e-400', '1e100000', '2147483648', '"' || repeat('é', 3000) || '"'
]::jsonb[]) END
$$;
