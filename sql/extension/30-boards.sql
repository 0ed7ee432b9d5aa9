-- A board names its method and format in two enums. So listing boards reads the catalog alone, and
-- needs no right on any of them.
CREATE VIEW merit.boards AS
SELECT
    nspname::text COLLATE "default" AS name,
    method.enumlabel::text COLLATE "default" AS method,
    max(format.enumlabel::text::integer) AS format_version,
    nspowner::regrole AS owner
FROM pg_namespace
INNER JOIN pg_type AS method_type
    ON method_type.typnamespace = pg_namespace.oid AND method_type.typname = 'merit_method'
INNER JOIN pg_enum AS method ON method.enumtypid = method_type.oid
INNER JOIN pg_type AS format_type
    ON format_type.typnamespace = pg_namespace.oid AND format_type.typname = 'merit_format'
INNER JOIN pg_enum AS format ON format.enumtypid = format_type.oid AND format.enumlabel ~ '^[0-9]{1,9}$'
GROUP BY nspname, method.enumlabel, nspowner;
GRANT SELECT ON merit.boards TO PUBLIC;
COMMENT ON VIEW merit.boards IS 'The boards in this database.';

CREATE FUNCTION merit.owned_board(board text) RETURNS regnamespace
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    keeper regrole := (SELECT owner FROM merit.boards WHERE name = board);
BEGIN
    PERFORM merit.require(keeper IS NOT NULL, 'unknown board %s', board, 'merit.boards lists them.', '3F000');
    PERFORM merit.require(
        pg_has_role(keeper, 'USAGE'), 'must be owner of board %s', board, format('Ask %s.', keeper), '42501');
    RETURN merit.require_format(quote_ident(board)::regnamespace, or_older => TRUE);
END
$$;
COMMENT ON FUNCTION merit.owned_board IS 'Internal: the schema of a board that the caller owns. Otherwise raises.';

-- A board's tables and views can run its owner's code, which must not get a superuser's rights.
CREATE FUNCTION merit.as_owner(board regnamespace, query text) RETURNS text[]
LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'merit_as_owner';
COMMENT ON FUNCTION merit.as_owner IS
'Internal: runs a query with no rights but those of the board''s owner, for a caller who has them.';

CREATE FUNCTION merit.create_schema(name text, method text) RETURNS regnamespace
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    EXECUTE format('CREATE SCHEMA %I', name);
    EXECUTE format('CREATE TYPE %I.merit_method AS ENUM (%L)', name, method);
    EXECUTE format('CREATE TYPE %I.merit_format AS ENUM (%L)', name, merit.format_version());
    RETURN quote_ident(name)::regnamespace;
END
$$;
COMMENT ON FUNCTION merit.create_schema IS 'Internal: makes a board''s schema, with its method and format and nothing else.';

-- A board stays on a Citus coordinator, which would otherwise warn of each function that it cannot send to its workers.
-- Without Citus, that setting does nothing.
CREATE FUNCTION merit.create_board(name text, method text, params jsonb DEFAULT '{}') RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET citus.enable_ddl_propagation = off AS $$
DECLARE
    defaults jsonb := (SELECT body::jsonb FROM merit.sources WHERE path = 'methods/' || method || '/formula.json');
BEGIN
    PERFORM merit.require(
        name ~ '^[a-z_][a-z0-9_]{0,62}$' COLLATE "C" AND name = quote_ident(name) AND NOT starts_with(name, 'pg_'),
        'board name %s is not a plain SQL name', name,
        'Use up to 63 lower-case letters, digits and "_". It must not be a keyword, or start with a digit or "pg_".',
        '42602');
    PERFORM merit.require(
        to_regnamespace(name) IS NULL, 'the name %s is taken', name,
        'A board is a new schema. Choose another name.', '42P06');
    PERFORM merit.require(defaults IS NOT NULL, 'unknown method %s', method, (
        SELECT 'The methods are: ' || string_agg(split_part(path, '/', 2), ', ' ORDER BY path) || '.'
        FROM merit.sources WHERE path LIKE 'methods/%/formula.json'
    ));

    PERFORM merit.advance(merit.create_schema(name, method), method, 0);
    EXECUTE format(
        'INSERT INTO %1$I.formulas (version, params, note, effective_at) '
        'VALUES (1, %1$I.changed_params($1, $2), ''The first formula.'', ''-infinity'')', name)
    USING defaults, coalesce(params, '{}');
    PERFORM merit.revoke_all(name::regnamespace, NULL);
END
$$;
COMMENT ON FUNCTION merit.create_board IS
'Makes a board: a new schema, owned by the caller and closed to everyone else. params changes the default formula.';

CREATE FUNCTION merit.drop_board(name text, confirm text) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET client_min_messages = warning AS $$
DECLARE
    board regnamespace := merit.owned_board(name);
    dependent text;
BEGIN
    PERFORM merit.require(
        confirm = name, 'confirmation %s is not the board''s name', confirm,
        'This deletes every log for good. Repeat the name to go ahead.');

    -- CASCADE would silently take these along.
    SELECT min(pg_describe_object(link.classid, link.objid, link.objsubid)) INTO dependent
    FROM pg_depend AS link
    CROSS JOIN pg_identify_object(link.refclassid, link.refobjid, 0) AS used
    CROSS JOIN pg_identify_object_as_address(link.classid, link.objid, 0) AS outsider
    WHERE link.deptype = 'n' AND used.schema = board::text
        AND split_part(outsider.object_names[1], '.', 1) NOT IN (board::text, drop_board.name);
    PERFORM merit.require(
        dependent IS NULL, 'cannot drop the board while %s depends on it', dependent, 'Drop that first.', '2BP01');

    EXECUTE format('DROP SCHEMA %s CASCADE', board);
END
$$;
COMMENT ON FUNCTION merit.drop_board IS 'Deletes a board and all its logs. confirm repeats the name.';
