CREATE FUNCTION merit.evaluate(
    shape anyelement,
    query text,
    as_of timestamptz,
    cut jsonb DEFAULT NULL,
    params jsonb DEFAULT NULL,
    argument text DEFAULT NULL
) RETURNS SETOF anyelement
LANGUAGE c STABLE PARALLEL RESTRICTED AS 'MODULE_PATHNAME', 'merit_evaluate';
COMMENT ON FUNCTION merit.evaluate IS
'Internal: the rows of query(as_of, formula_version, params, cut [, argument]), a function of the board that owns the '
'type of shape. params defaults to the formula in force. Without a cut, caches serve and the plan is kept.';

CREATE FUNCTION merit.live_standings(shape anyelement, as_of timestamptz, params jsonb) RETURNS SETOF anyelement
LANGUAGE c STABLE PARALLEL RESTRICTED AS 'MODULE_PATHNAME', 'merit_live_standings';
COMMENT ON FUNCTION merit.live_standings IS
'Internal: evaluates a board''s unranked_standings, and ranks and orders them. shape is its type standing.';
