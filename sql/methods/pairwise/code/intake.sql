-- A pair is its lower id and then its higher, and the results are those of the first.
CREATE VIEW comparison_facts AS
SELECT
    id,
    compared_at AS at,
    CASE
        WHEN flag IS NULL THEN merit.voter_key((least(a_id, b_id)::bigint << 30) + greatest(a_id, b_id), newcomer)
    END AS key,
    1::float8 AS games,
    (winner = CASE WHEN a_id < b_id THEN 'a' ELSE 'b' END)::integer::float8 AS wins,
    (winner = CASE WHEN a_id < b_id THEN 'b' ELSE 'a' END)::integer::float8 AS losses
FROM comparisons;
COMMENT ON VIEW comparison_facts IS 'Internal: what the cache sums.';

-- A day has far fewer subjects than pairs. A result has no visitor, and so no mark: it is outside the rules.
CREATE VIEW side_facts AS
SELECT
    id,
    compared_at AS at,
    CASE
        WHEN flag IS NULL AND newcomer IS NOT NULL
            THEN merit.voter_key(CASE side WHEN 'a' THEN a_id ELSE b_id END, newcomer)
    END AS key,
    1::float8 AS votes,
    CASE WHEN winner = side THEN 1 WHEN winner IN ('a', 'b') THEN -1 ELSE 0 END::float8 AS net_wins
FROM comparisons CROSS JOIN (VALUES ('a'), ('b')) AS sides (side);
COMMENT ON VIEW side_facts IS 'Internal: each vote as it bears on each of its subjects, for the flood rules.';

SELECT merit.make_log(
    'comparisons', event_time => 'compared_at', admit => 'merit.admit_comparison',
    caches => '{comparison_facts, side_facts}', long_windows => TRUE
);

CREATE VIEW retractable_comparisons AS
SELECT id, compared_at AS at, live AS is_live, ARRAY[a_id, b_id] AS subject_ids FROM comparisons;
COMMENT ON VIEW retractable_comparisons IS 'Internal: what retract asks of a comparison.';

CREATE VIEW public_comparisons AS
SELECT id, a, b, winner, covariates, compared_at, recorded_at, flag, newcomer FROM comparisons;
COMMENT ON VIEW public_comparisons IS 'The comparisons, without what identifies a voter.';

CREATE FUNCTION compare(a text, b text, winner text, ip text, user_agent text, covariates jsonb DEFAULT NULL)
RETURNS text
LANGUAGE sql
RETURN merit.compare('comparisons', a, b, winner, ip, user_agent, covariates);
COMMENT ON FUNCTION compare IS
'Casts an anonymous vote of a, b, tie or both_bad. Returns counted, flagged, duplicate or rejected.';

CREATE FUNCTION compare_as(a text, b text, winner text, account text, covariates jsonb DEFAULT NULL) RETURNS text
LANGUAGE sql
RETURN merit.compare_as('comparisons', a, b, winner, account, covariates);
COMMENT ON FUNCTION compare_as IS 'Casts a signed-in user''s vote, and returns its outcome.';

CREATE FUNCTION import_comparison(
    a text,
    b text,
    winner text,
    account text DEFAULT NULL,
    compared_at timestamptz DEFAULT NULL,
    covariates jsonb DEFAULT NULL
) RETURNS text
LANGUAGE sql
RETURN merit.import_comparison('comparisons', a, b, winner, account, compared_at, covariates);
COMMENT ON FUNCTION import_comparison IS
'Logs an earlier vote or, without an account, a result such as a match''s. Returns its outcome.';

INSERT INTO access (level, privilege, object, column_name) VALUES
('curate', 'SELECT', 'comparisons', 'visitor'),
('curate', 'SELECT', 'comparisons', 'address'),
('submit', 'EXECUTE', 'compare(text, text, text, text, text, jsonb)', ''),
('submit', 'EXECUTE', 'compare_as(text, text, text, text, jsonb)', '');
