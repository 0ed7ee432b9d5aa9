CREATE FUNCTION merit.pass_on_subjects(internal) RETURNS internal
LANGUAGE c STABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_pass_on_subjects';
COMMENT ON FUNCTION merit.pass_on_subjects IS 'Internal: fills in the last argument of evaluate_by_subject.';

CREATE FUNCTION merit.evaluate_by_subject(
    shape anyelement,
    query text,
    as_of timestamptz,
    cut jsonb DEFAULT NULL,
    params jsonb DEFAULT NULL,
    subjects text DEFAULT NULL
) RETURNS SETOF anyelement
LANGUAGE c STABLE PARALLEL RESTRICTED SUPPORT merit.pass_on_subjects -- noqa: PRS
AS 'MODULE_PATHNAME', 'merit_evaluate';
COMMENT ON FUNCTION merit.evaluate_by_subject IS
'Internal: evaluate, for rows whose first column is a slug. Where the caller tests that with = or IN, the query gets '
'the slugs as its argument, in the text of an array, and may leave other subjects out.';
