-- Rules that every object obeys, in schema merit and on a board of each method.
BEGIN;
SELECT no_plan();

SELECT merit.create_board('of_' || split_part(path, '/', 2), split_part(path, '/', 2))
FROM merit.sources
WHERE path LIKE 'methods/%/formula.json';

CREATE TEMP VIEW routines AS
SELECT pg_proc.*, pg_proc.oid::regprocedure::text AS signature, lanname, nspname
FROM pg_proc
INNER JOIN pg_namespace ON pg_namespace.oid = pronamespace
INNER JOIN pg_language ON pg_language.oid = prolang
WHERE nspname = 'merit' OR nspname LIKE 'of\_%';

CREATE TEMP VIEW relations AS
SELECT pg_class.*, pg_class.oid::regclass::text AS name, nspname
FROM pg_class INNER JOIN pg_namespace ON pg_namespace.oid = relnamespace
WHERE (nspname = 'merit' OR nspname LIKE 'of\_%') AND relkind IN ('r', 'v');

SELECT cmp_ok((SELECT count(*) FROM routines WHERE nspname <> 'merit'), '>', 10::bigint, 'there are boards to look at');

SELECT is_empty(
    $$SELECT signature FROM routines WHERE obj_description(oid, 'pg_proc') IS NULL
    UNION ALL SELECT name FROM relations WHERE obj_description(oid, 'pg_class') IS NULL$$,
    'every function, table and view has a comment'
);
SELECT is_empty(
    $$SELECT signature FROM routines
    WHERE (prosecdef OR lanname = 'plpgsql')
        AND NOT coalesce('search_path=pg_catalog, pg_temp' = ANY (proconfig), FALSE)$$,
    'definers and PL/pgSQL pin their search_path'
);
SELECT is_empty(
    $$SELECT signature FROM routines WHERE lanname = 'sql' AND prosqlbody IS NULL$$,
    'SQL functions bind their names when they are made'
);
SELECT is_empty(
    $$SELECT signature FROM routines WHERE nspname = 'merit' AND prosecdef$$,
    'nothing runs as the superuser who installed the extension'
);
SELECT is_empty(
    $$SELECT signature FROM routines WHERE provolatile = 'v' AND proparallel <> 'u'
    UNION ALL SELECT signature FROM routines WHERE provolatile = 'i' AND proparallel <> 's'$$,
    'writers are parallel unsafe, and pure functions parallel safe'
);
SELECT is_empty(
    $$SELECT signature FROM routines WHERE nspname <> 'merit' AND has_function_privilege('public', oid, 'EXECUTE')
    UNION ALL
    SELECT name FROM relations WHERE nspname <> 'merit' AND has_any_column_privilege('public', oid, 'SELECT')$$,
    'PUBLIC has nothing on a board'
);
SELECT is_empty(
    $$SELECT name FROM relations
    WHERE relkind = 'r' AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = relations.oid AND indisprimary)$$,
    'every table has a primary key, for logical replication'
);
SELECT is_empty(
    $$SELECT name FROM relations
    WHERE relkind = 'r' AND relname NOT LIKE 'cache%' AND relname <> 'agent_days'
        AND 2 <> (
            SELECT count(*) FROM pg_trigger WHERE tgrelid = relations.oid AND tgname ~ '^append' AND tgenabled = 'A'
        )$$,
    'every table but those that sum up a log is append-only'
);
SELECT is_empty(
    $$SELECT name, attname FROM relations
    INNER JOIN pg_attribute ON attrelid = relations.oid INNER JOIN pg_type ON pg_type.oid = atttypid
    WHERE relkind = 'r' AND typnamespace = 'merit'::regnamespace
    UNION ALL SELECT name, NULL FROM relations WHERE relkind = 'r' AND nspname = 'merit'$$,
    'DROP EXTENSION can take no stored data with it'
);
SELECT is_empty(
    $$SELECT name, attname FROM relations INNER JOIN pg_attribute ON attrelid = relations.oid
    WHERE attname ~ 'featured|sponsor|boost|override|promot'$$,
    'no column could sell a rank'
);

CREATE TEMP VIEW calls AS
SELECT
    caller.signature, caller.provolatile, caller.proparallel, callee.oid::regprocedure AS callee,
    callee.provolatile AS its_volatility, callee.proparallel AS its_parallel
FROM routines AS caller
INNER JOIN pg_depend ON classid = 'pg_proc'::regclass AND objid = caller.oid AND refclassid = classid
INNER JOIN pg_proc AS callee ON callee.oid = refobjid;

-- The server takes these labels on trust.
SELECT is_empty(
    $$SELECT signature, callee FROM calls WHERE its_volatility > provolatile$$,
    'no function is more constant than one that it calls'
);
SELECT is_empty(
    $$SELECT signature, callee FROM calls
    WHERE strpos('sru', its_parallel::text) > strpos('sru', proparallel::text)$$,
    'or safer in parallel'
);
SELECT is_empty(
    $$SELECT signature, name FROM routines
    INNER JOIN pg_depend ON classid = 'pg_proc'::regclass AND objid = routines.oid AND refclassid = 'pg_class'::regclass
    INNER JOIN relations ON relations.oid = refobjid
    WHERE provolatile = 'i' AND relations.nspname <> 'merit'$$,
    'no immutable function reads a board''s table'
);
SELECT is_empty(
    $$SELECT signature FROM routines WHERE proleakproof OR prosecdef AND provolatile <> 'v'$$,
    'nothing claims to be leakproof, and no read runs as the owner'
);
SELECT is_empty(
    $$SELECT signature FROM routines WHERE nspname <> 'merit' AND lanname <> 'sql'$$,
    'a board has only SQL functions, so that any role can make and restore one'
);
SELECT is_empty(
    $$SELECT signature FROM routines
    WHERE lanname = 'c' AND NOT proisstrict
        AND proname NOT IN ('score_sheet_step', 'statistics_json_step') -- They test for NULL themselves.
        AND ('internal'::regtype = ANY (proargtypes) OR proname ~ '_(step|merge|final)$')$$,
    'no NULL reaches an aggregate''s state or a type''s input'
);
SELECT is_empty(
    $$SELECT pg_describe_object(classid, objid, 0) FROM pg_depend, pg_identify_object(classid, objid, 0) AS member
    WHERE deptype = 'e' AND refobjid = (SELECT oid FROM pg_extension WHERE extname = 'merit')
        AND coalesce(member.schema, member.name) <> 'merit'$$,
    'the extension puts nothing outside its schema'
);
SELECT is_empty(
    $$SELECT name FROM relations
    WHERE has_table_privilege('public', oid, 'INSERT, UPDATE, DELETE, TRUNCATE, REFERENCES, TRIGGER')
    UNION ALL SELECT 'the schema' WHERE has_schema_privilege('public', 'merit', 'CREATE')$$,
    'PUBLIC can change nothing'
);

SELECT finish();
ROLLBACK;
