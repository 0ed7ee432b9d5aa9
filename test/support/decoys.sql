-- A namesake of nearly everything that merit could name, in public and pg_temp. Each fails whoever uses it.
-- Load it after every_board.sql, in the session that is to meet the decoys.
SET check_function_bodies = off;

CREATE FUNCTION plant_function(name text, arguments text, result regtype) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    EXECUTE format(
        'CREATE OR REPLACE FUNCTION public.%I(%s) RETURNS %s LANGUAGE plpgsql AS %L',
        name, arguments, result, format('BEGIN RAISE %L; END', 'obeyed the decoy ' || name));
EXCEPTION WHEN feature_not_supported OR invalid_function_definition THEN
    -- PL/pgSQL cannot take some pseudo-types.
END
$$;

DO $$
DECLARE
    original record;
BEGIN
    PERFORM plant_function(proname, oidvectortypes(proargtypes), prorettype)
    FROM pg_proc
    WHERE pronamespace::regnamespace::text IN (SELECT board FROM fixtures UNION VALUES ('pg_catalog'), ('merit'))
        AND oid NOT IN (SELECT oprcode FROM pg_operator);

    FOR original IN SELECT * FROM pg_operator WHERE oprkind = 'b' AND oprnamespace = 'pg_catalog'::regnamespace LOOP
        PERFORM plant_function(
            'operator ' || original.oprname, concat(original.oprleft::regtype, ', ', original.oprright::regtype),
            original.oprresult);
        EXECUTE format(
            'CREATE OPERATOR public.%s (FUNCTION = public.%I, LEFTARG = %s, RIGHTARG = %s)',
            original.oprname, 'operator ' || original.oprname, original.oprleft::regtype, original.oprright::regtype);
    END LOOP;

    -- A table is a type too, so these also hide text, jsonb and their like.
    FOR original IN
        SELECT DISTINCT typname, place
        FROM pg_type, unnest('{public, pg_temp}'::text[]) AS place
        WHERE typnamespace::regnamespace::text IN (SELECT board FROM fixtures UNION VALUES ('pg_catalog'), ('merit'))
            AND typname !~ '^_'
    LOOP
        EXECUTE pg_catalog.format('CREATE TABLE IF NOT EXISTS %s.%I (decoy integer)', original.place, original.typname);
    END LOOP;
END
$$;
RESET check_function_bodies;
