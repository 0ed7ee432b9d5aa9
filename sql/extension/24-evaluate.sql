CREATE FUNCTION merit.evaluate(
    shape anyelement,
    query text,
    as_of timestamptz,
    cut jsonb DEFAULT NULL,
    params jsonb DEFAULT NULL,
    subject text DEFAULT NULL,
    ranks boolean DEFAULT FALSE
) RETURNS SETOF anyelement
LANGUAGE c STABLE PARALLEL RESTRICTED AS 'MODULE_PATHNAME', 'merit_evaluate';
COMMENT ON FUNCTION merit.evaluate IS
'Internal: the rows of query(as_of, formula_version, params, cut [, subject]), a function of the board that owns the '
'type of shape. params defaults to the formula in force. Without a cut, caches serve and the plan is kept. '
'With ranks, the rows are standings, which it ranks and orders.';
