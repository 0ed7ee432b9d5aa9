SELECT merit.append_only('formulas');
CREATE TRIGGER unicode BEFORE INSERT ON formulas FOR EACH ROW EXECUTE FUNCTION merit.require_unicode();

CREATE VIEW formula AS
SELECT version, params, note, effective_at, recorded_at FROM formulas ORDER BY version DESC LIMIT 1;
COMMENT ON VIEW formula IS 'The latest formula.';

-- A whole row still fits the type when the table gains a column. merit.evaluate makes the same choice.
CREATE FUNCTION formula_at(as_of timestamptz, cut jsonb DEFAULT NULL) RETURNS SETOF formulas
LANGUAGE sql STABLE PARALLEL SAFE ROWS 1
BEGIN ATOMIC
SELECT formulas FROM formulas
WHERE effective_at <= as_of AND merit.within(cut, 'formulas', version)
ORDER BY version DESC
LIMIT 1;
END;
COMMENT ON FUNCTION formula_at IS 'The formula in force at a moment.';

-- A method with rules that span several parameters replaces this.
CREATE FUNCTION check_params(params jsonb) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN TRUE;
COMMENT ON FUNCTION check_params IS 'Internal: true for a formula whose parts fit together. Otherwise raises.';

-- A method with constants that only some formulas need replaces this.
CREATE FUNCTION with_defaults(params jsonb, changes jsonb) RETURNS jsonb
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN params;
COMMENT ON FUNCTION with_defaults IS 'Internal: a formula with the defaults that some changes to it call for.';

-- A query that keeps one subject's rows says so beside the parameters, where a method can see it and skip the others.
CREATE FUNCTION only_subject_id(params jsonb) RETURNS integer
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN (params -> 'only_subject_id')::integer;
COMMENT ON FUNCTION only_subject_id IS 'Internal: the subject that params_about named, if any.';
