CREATE FUNCTION merit.held_privileges(board regnamespace)
RETURNS TABLE (grantee oid, role text, privilege text, object text, column_name text, is_grantable boolean)
LANGUAGE sql STABLE PARALLEL SAFE SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
SELECT
    acl.grantee,
    CASE WHEN acl.grantee = 0 THEN 'PUBLIC' ELSE acl.grantee::regrole::text END,
    acl.privilege_type,
    objects.name,
    objects.column_name,
    acl.is_grantable
FROM (
    SELECT 'SCHEMA ' || board, NULL::text, nspowner, nspacl FROM pg_namespace WHERE oid = board
    UNION ALL
    SELECT 'TABLE ' || oid::regclass, NULL, relowner, relacl FROM pg_class WHERE relnamespace = board
    UNION ALL
    SELECT 'TABLE ' || attrelid::regclass, attname, relowner, attacl
    FROM pg_class INNER JOIN pg_attribute ON attrelid = pg_class.oid
    WHERE relnamespace = board
    UNION ALL
    SELECT 'ROUTINE ' || oid::regprocedure, NULL, proowner, coalesce(proacl, acldefault('f', proowner))
    FROM pg_proc WHERE pronamespace = board
) AS objects (name, column_name, owner, privileges)
CROSS JOIN aclexplode(objects.privileges) AS acl
WHERE acl.grantee <> objects.owner;
END;
COMMENT ON FUNCTION merit.held_privileges IS 'Internal: every privilege in a board''s schema, but the owner''s.';

CREATE FUNCTION merit.revoke_all(board regnamespace, grantee regrole) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    held record;
BEGIN
    FOR held IN
        SELECT DISTINCT object, role FROM merit.held_privileges(board) AS privileges
        WHERE privileges.grantee = coalesce(revoke_all.grantee, privileges.grantee)
    LOOP
        EXECUTE format('REVOKE ALL ON %s FROM %s CASCADE', held.object, held.role);
    END LOOP;
END
$$;
COMMENT ON FUNCTION merit.revoke_all IS
'Internal: takes a role''s privileges on a board away; with NULL, those of everyone but the owner.';

CREATE FUNCTION merit.role_id(role text) RETURNS regrole
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    id oid := CASE WHEN role IN ('public', 'PUBLIC') THEN 0 ELSE (SELECT oid FROM pg_roles WHERE rolname = role) END;
BEGIN
    PERFORM merit.require(id IS NOT NULL, 'unknown role %s', role, 'Make it first, with CREATE ROLE.', '42704');
    RETURN id;
END
$$;
COMMENT ON FUNCTION merit.role_id IS 'Internal: a role by its exact name; 0 for public.';

-- Names in the board's access table are relative to the board, hence the search_path.
CREATE FUNCTION merit.level_privileges(board regnamespace, level text)
RETURNS TABLE (privilege text, relation regclass, column_name text, routine regprocedure)
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    levels CONSTANT text[] := ARRAY['read', 'submit', 'route', 'curate', 'owner'];
BEGIN
    PERFORM set_config('search_path', format('pg_catalog, %s, pg_temp', board), TRUE);
    RETURN QUERY EXECUTE format($query$
        SELECT privilege::text, c.oid::regclass, nullif(column_name, '')::text, p.oid::regprocedure
        FROM %s.access
        LEFT JOIN pg_class AS c ON privilege IN ('SELECT', 'INSERT') AND c.relnamespace = $1 AND c.relname = object
        LEFT JOIN pg_proc AS p ON p.pronamespace = $1
            AND p.oid = CASE WHEN privilege = 'EXECUTE' THEN to_regprocedure($1::text || '.' || object) END
        WHERE level = ANY ($2) AND coalesce(c.oid, p.oid) IS NOT NULL
    $query$, board) USING board, levels[:array_position(levels, level)];
END
$$;
COMMENT ON FUNCTION merit.level_privileges IS 'Internal: the privileges that make up an access level of a board.';

CREATE FUNCTION merit.set_level(board regnamespace, level text, role regrole) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    grantee text := CASE WHEN role = 0 THEN 'PUBLIC' ELSE role::text END;
    privileges text[] := ARRAY(
        SELECT concat(
            privilege, ' (' || quote_ident(column_name) || ')', ' ON ', 'TABLE ' || relation, 'FUNCTION ' || routine)
        FROM merit.level_privileges(board, level)
    );
    one text;
BEGIN
    -- A restore without privileges leaves every function open to PUBLIC, and so to whoever may enter the schema.
    FOR one IN
        SELECT routine::text FROM merit.level_privileges(board, 'owner')
        WHERE has_function_privilege('public', routine, 'EXECUTE')
        EXCEPT
        SELECT routine::text FROM merit.level_privileges(board, 'read')
        WHERE has_schema_privilege('public', board, 'USAGE')
    LOOP
        EXECUTE format('REVOKE ALL ON FUNCTION %s FROM PUBLIC', one);
    END LOOP;
    PERFORM merit.revoke_all(board, role);
    FOREACH one IN ARRAY privileges || format('USAGE ON SCHEMA %s', board) LOOP
        EXECUTE format('GRANT %s TO %s', one, grantee);
    END LOOP;
END
$$;
COMMENT ON FUNCTION merit.set_level IS 'Internal: the body of grant_access.';

CREATE FUNCTION merit.grant_access(board text, level text, role text) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    schema regnamespace := merit.require_format(merit.owned_board(board));
    id oid := merit.role_id(role);
BEGIN
    PERFORM merit.require(
        level IN ('read', 'submit', 'route', 'curate'), 'unknown level %s', level,
        'The levels are read, submit, route and curate.');
    PERFORM merit.require(
        id <> 0 OR level = 'read', 'level %s cannot go to every role', level,
        'Whoever may write can claim to be any voter. Grant it to the application''s own role.');
    PERFORM merit.as_owner(schema, format('SELECT merit.set_level(%L, %L, %L)::text', schema, level, id));
END
$$;
COMMENT ON FUNCTION merit.grant_access IS
'Sets a role''s level on a board to read, submit, route or curate, in place of what it had. Public can have read.';

CREATE FUNCTION merit.revoke_access(board text, role text) RETURNS void
LANGUAGE sql
RETURN merit.revoke_all(merit.owned_board(board), merit.role_id(role));
COMMENT ON FUNCTION merit.revoke_access IS 'Takes all of a role''s privileges on a board away.';
