CREATE FUNCTION explanations(as_of timestamptz, formula_version integer, params jsonb, cut jsonb)
RETURNS SETOF explanation
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT subject, component, value, weight, points, arithmetic, sentence FROM breakdown(as_of, params, cut);
END;
COMMENT ON FUNCTION explanations IS 'Internal: every subject''s arithmetic, for the cost of one leaderboard.';

CREATE TYPE score_scale AS (full_marks float8);

CREATE FUNCTION best_possible(as_of timestamptz, formula_version integer, params jsonb, cut jsonb)
RETURNS SETOF score_scale
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT max(full_marks) FROM assess(as_of, params, cut);
END;
COMMENT ON FUNCTION best_possible IS 'Internal: what scores are out of; NULL while no subject has one.';

CREATE FUNCTION lone_best_possible(as_of timestamptz, formula_version integer, params jsonb, cut jsonb)
RETURNS SETOF score_scale
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT full_marks FROM assess(as_of, params, cut) WHERE subject_id = only_subject_id(params);
END;
COMMENT ON FUNCTION lone_best_possible IS 'Internal: best_possible, if the subject of params_about has a score.';
