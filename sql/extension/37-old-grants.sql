-- Carrying roles' privileges over an upgrade. A level is stored nowhere, so it is read from what a role holds.

CREATE FUNCTION merit.level_grants(board regnamespace) RETURNS TABLE (level integer, grant_text text)
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
SELECT min(place)::integer, concat(
    privilege, ' (' || quote_ident(column_name) || ')', ' ON ', 'TABLE ' || relation, 'ROUTINE ' || routine
)
FROM unnest(ARRAY['read', 'submit', 'route', 'curate']) WITH ORDINALITY AS levels (name, place)
CROSS JOIN merit.level_privileges(board, name)
GROUP BY privilege, column_name, relation, routine;
END;
COMMENT ON FUNCTION merit.level_grants IS 'Internal: each privilege of a level, with the lowest that has it, from 1.';

CREATE FUNCTION merit.own_privileges(board regnamespace)
RETURNS TABLE (role text, object text, grant_text text, is_grantable boolean)
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
SELECT role, object, concat(privilege, ' (' || quote_ident(column_name) || ')', ' ON ', object), is_grantable
FROM merit.held_privileges(board)
WHERE
    object IN (
        SELECT concat('TABLE ' || relation, 'ROUTINE ' || routine) FROM merit.level_privileges(board, 'owner')
    );
END;
COMMENT ON FUNCTION merit.own_privileges IS 'Internal: the privileges that roles hold on what merit gave a board.';

-- A role reads if it holds most of that level, since the owner may have withheld a view. It has a higher level only
-- if it holds all that the level adds. What it held besides, and what it lacked, stay so.
CREATE FUNCTION merit.note_grants(board regnamespace) RETURNS jsonb
LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp SET jit = off
BEGIN ATOMIC
WITH offered AS MATERIALIZED (SELECT * FROM merit.level_grants(board)),

held AS MATERIALIZED (
    SELECT * FROM merit.own_privileges(board)
    -- A restore without privileges leaves every function open to PUBLIC.
    WHERE role <> 'PUBLIC' OR object NOT LIKE 'ROUTINE %' OR has_schema_privilege('public', board, 'USAGE')
),

shares AS (
    SELECT roles.role, offered.level, count(held.role)::float8 / count(*) AS share
    FROM (SELECT DISTINCT role FROM held) AS roles
    CROSS JOIN offered
    LEFT JOIN held ON held.role = roles.role AND held.grant_text = offered.grant_text
    GROUP BY roles.role, offered.level
),

levels AS (
    SELECT
        role,
        CASE
            WHEN bool_or(level = 1 AND share <= 0.5) THEN 0
            WHEN role = 'PUBLIC' THEN 1
            ELSE max(level) FILTER (WHERE level = 1 OR share = 1)
        END AS level
    FROM shares
    GROUP BY role
)

SELECT coalesce(jsonb_agg(jsonb_build_object(
    'role', levels.role,
    'level', levels.level,
    'lacked', ARRAY(
        SELECT grant_text FROM offered
        WHERE offered.level <= levels.level AND grant_text NOT IN (SELECT grant_text FROM held WHERE role = levels.role)
    ),
    'besides', ARRAY(
        SELECT jsonb_build_object('object', object, 'grant_text', grant_text, 'is_grantable', is_grantable)
        FROM held LEFT JOIN offered USING (grant_text)
        WHERE
            held.role = levels.role AND (is_grantable OR coalesce(offered.level > levels.level, TRUE))
            AND (levels.role <> 'PUBLIC' OR object NOT LIKE 'ROUTINE %' OR offered.level = 1)
    )
)), '[]')
FROM levels;
END;
COMMENT ON FUNCTION merit.note_grants IS
'Internal: each role''s level on a board, and how its privileges differ from it.';

CREATE FUNCTION merit.restore_grants(board regnamespace, noted jsonb) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET jit = off AS $$
DECLARE
    statement text;
BEGIN
    FOR statement IN
        SELECT DISTINCT format('REVOKE ALL ON %s FROM %s CASCADE', object, role) FROM merit.own_privileges(board)
    LOOP
        EXECUTE statement;
    END LOOP;
    FOR statement IN
        WITH roles AS (
            SELECT * FROM jsonb_to_recordset(noted) AS (role text, level integer, lacked text[], besides jsonb)
        )
        SELECT format('GRANT %s TO %s', grant_text, role)
        FROM roles INNER JOIN merit.level_grants(board) AS offered ON offered.level <= roles.level
        WHERE grant_text <> ALL (lacked)
        UNION ALL
        SELECT format('GRANT %s TO %s %s', grant_text, role, CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END)
        FROM roles, jsonb_to_recordset(besides) AS extra (object text, grant_text text, is_grantable boolean)
        WHERE object IN (
            SELECT concat('TABLE ' || relation, 'ROUTINE ' || routine) FROM merit.level_privileges(board, 'owner')
        )
    LOOP
        EXECUTE statement;
    END LOOP;
END
$$;
COMMENT ON FUNCTION merit.restore_grants IS
'Internal: gives each role what note_grants found, on the board''s new code.';
