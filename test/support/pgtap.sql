-- Assertions that the pgTAP suites share.

CREATE FUNCTION near(have float8, want float8, description text, tolerance float8 DEFAULT 1e-12) RETURNS text
LANGUAGE sql AS $$
SELECT ok(coalesce(abs(have - want) <= tolerance * greatest(abs(want), 1e-300), FALSE), description) || CASE
    WHEN abs(have - want) <= tolerance * greatest(abs(want), 1e-300) THEN ''
    ELSE E'\n' || diag(format('have %s, want %s', have, want))
END
$$;
COMMENT ON FUNCTION near IS 'Passes within a relative tolerance.';

CREATE FUNCTION refuses(statement text, code text, named text, description text DEFAULT NULL) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    hint text;
    fits boolean;
BEGIN
    EXECUTE statement;
    RETURN fail(coalesce(description, statement)) || E'\n' || diag('no error');
EXCEPTION WHEN OTHERS THEN
    GET STACKED DIAGNOSTICS hint = PG_EXCEPTION_HINT;
    fits := SQLSTATE = code AND strpos(SQLERRM, named) > 0 AND hint <> '';
    RETURN ok(fits, coalesce(description, translate(statement, E'\n', ' ')))
        || CASE WHEN fits THEN '' ELSE E'\n' || diag(format('%s: %s (hint: %s)', SQLSTATE, SQLERRM, hint)) END;
END
$$;
COMMENT ON FUNCTION refuses IS 'Passes on an error with this SQLSTATE, a hint, and the named text in its message.';
