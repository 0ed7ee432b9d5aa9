-- Tries every object of a board of every method as each level. What should happen is written here from the manual,
-- and never read from the table access: whatever is not listed is open to read, and cannot be written.
BEGIN;
SELECT no_plan();
SET LOCAL jit = off;

CREATE ROLE privileges_owner;
DO $$BEGIN EXECUTE format('GRANT CREATE ON DATABASE %I TO privileges_owner', current_database()); END$$;
GRANT CREATE ON SCHEMA public TO privileges_owner;
SET ROLE privileges_owner;
\i test/support/every_board.sql
RESET ROLE;

-- A visitor may look into the schema, and no more, so that each object's own privileges are what stops it.
CREATE TABLE levels AS
SELECT *
FROM unnest('{stranger, visitor, read, submit, route, curate, owner}'::text[]) WITH ORDINALITY AS known (level, height);
DO $$BEGIN
    EXECUTE (SELECT string_agg('CREATE ROLE privileges_' || level, ';') FROM levels WHERE level <> 'owner');
    EXECUTE (SELECT string_agg(format('GRANT USAGE ON SCHEMA %s TO privileges_visitor', board), ';') FROM fixtures);
END$$;
SELECT merit.grant_access(board, level, 'privileges_' || level) FROM fixtures, levels WHERE height BETWEEN 3 AND 6;

-- The first pattern that fits an attempt gives the lowest level that may make it.
CREATE TABLE expectations (place serial, lowest text, pattern text);
INSERT INTO expectations (lowest, pattern) VALUES
('owner', 'select secret\M'),
('owner', 'select tombstone|call erasure_plan'),
('curate', 'call erase'),
('owner', 'select keys\.hash'),
('curate', 'select keys\M|call (add|revoke)_key\('),
('curate', 'select feeds\M|call (move_feed|has_seen_post)\('),
('curate', 'select (bad_answers|set_aside)\M|call note_bad_answer\('),
('submit', 'call use_keys?\('),
('route', 'call log_live_trace\('),
('read', 'call web_forms\('),
('curate', 'select (votes\.(visitor|address)|vote_audit)$'),
('curate', 'call audited_votes\('),
('curate', '(select|insert) imported_rows\M'),
('curate', 'select (imports|imported_files)\M'),
('curate', 'select (comparisons|ratings)\.(visitor|address)$'),
('read', 'select '),
('curate', 'insert (subjects|retirements|prices|releases|retractions|votes|scans|measurements)$'),
('curate', 'insert (traces|queries|benchmark_runs|judgements|telemetry)$'),
('curate', 'call (vote|log_benchmark|log_telemetry)\(.*timestamp'),
('submit', 'call (vote|vote_as|log_benchmark|log_telemetry)\('),
('curate', 'call (add_subject|retire|reinstate|revise_formula|rebuild|publish|set_price)\('),
('curate', 'call (log_release|retract_release|import_releases|import_vote|visitor_hash)\('),
('curate', 'call (log_trace|add_query|judge|ingest|add_reference|verify_classifier)\('),
('curate', 'call (record_scan|record_signals|measure|retract_measurement)\('),
('curate', 'call import_(subject|votes|reports|reference|scan)\('),
('curate', 'call (retract|correct_report|(begin|end|undo)_import|import_anonymous_vote)\('),
('curate', 'insert comparisons$|call import_comparisons?\('),
('submit', 'call compare(_as)?\('),
('curate', 'insert ratings$|call import_ratings?\('),
('submit', 'call rate(_as)?\('),
('read', 'call next_pair\('),
('curate', 'call (rename_subject|set_category|merge_subjects)\('),
('read', 'call .* \[reads\]'),
('owner', '');

CREATE TABLE relations AS
SELECT board, pg_class.oid, relname, relkind
FROM fixtures INNER JOIN pg_class ON relnamespace = board::regnamespace AND relkind IN ('r', 'v', 'S');

-- A subquery keeps the planner from answering a call of NULLs itself.
CREATE FUNCTION nulls(types oid[]) RETURNS text LANGUAGE sql AS $$
SELECT string_agg(format('(SELECT NULL::%s)', type::regtype), ', ') FROM unnest(types) AS type
$$;

CREATE TABLE attempts AS
SELECT board, 'select ' || relname AS what, format('SELECT count(*) FROM %s', oid::regclass) AS statement
FROM relations
UNION ALL
SELECT board, format('select %s.%s', relname, attname), format('SELECT %I FROM %s LIMIT 1', attname, oid::regclass)
FROM relations INNER JOIN pg_attribute ON attrelid = oid AND attnum > 0 AND NOT attisdropped AND relkind = 'r'
UNION ALL
SELECT board, verb || ' ' || relname, format(template, oid::regclass, attname)
FROM relations
INNER JOIN pg_attribute ON attrelid = oid AND attnum = 1
INNER JOIN (
    VALUES
    ('rv', 'insert', 'INSERT INTO %s DEFAULT VALUES'),
    ('rv', 'update', 'UPDATE %s SET %I = NULL'),
    ('rv', 'delete', 'DELETE FROM %s'),
    ('r', 'truncate', 'TRUNCATE %s'),
    ('rv', 'lock', 'LOCK %s IN SHARE UPDATE EXCLUSIVE MODE'),
    ('r', 'attach', 'CREATE TRIGGER odd BEFORE INSERT ON %s EXECUTE FUNCTION merit.stamp()'),
    ('S', 'draw', 'SELECT nextval(%L)'),
    ('S', 'set', 'SELECT setval(%1$L, last_value) FROM %1$s')
) AS writes (kinds, verb, template) ON strpos(kinds, relkind::text) > 0
WHERE relkind <> 'v' OR pg_column_is_updatable(oid, attnum, FALSE)
UNION ALL
SELECT
    board,
    format('call %s(%s)%s', proname, oidvectortypes(proargtypes), CASE WHEN provolatile <> 'v' THEN ' [reads]' END),
    format('SELECT * FROM %s.%I(%s)', board, proname, nulls(proargtypes))
FROM fixtures INNER JOIN pg_proc ON pronamespace = board::regnamespace
UNION ALL
SELECT board, verb, format(template, board)
FROM fixtures, (
    VALUES
    ('create', 'CREATE TABLE %s.odd ()'),
    ('grant', $$SELECT merit.grant_access(%L, 'read', 'public')$$),
    ('revoke', $$SELECT merit.revoke_access(%L, 'public')$$),
    ('repair', 'SELECT merit.repair_board(%L)'),
    ('drop', $$SELECT merit.drop_board(%L, 'unconfirmed')$$),
    ('seal', $$SELECT merit.publish('%s.seals')$$)
) AS upkeep (verb, template);

-- The C++ behind a board's function acts as the owner, and anyone can call it, naming the log by its number.
INSERT INTO attempts (board, what, statement)
SELECT DISTINCT
    board,
    format('call %s(%s)', wrapper.proname, oidvectortypes(wrapper.proargtypes)),
    format('SELECT merit.%I(%s)', body.proname, concat_ws(', ', relations.oid, CASE
        WHEN oidvectortypes(wrapper.proargtypes) LIKE '%time zone'
            THEN nulls(trim_array(body.proargtypes[1:99], 1)) || ', now()'
        ELSE nulls(body.proargtypes[1:99])
    END))
FROM relations
INNER JOIN pg_depend AS log ON log.refobjid = relations.oid AND log.classid = 'pg_proc'::regclass
INNER JOIN pg_proc AS wrapper ON wrapper.oid = log.objid AND NOT wrapper.prosecdef
INNER JOIN pg_depend AS calls ON calls.objid = wrapper.oid AND calls.refclassid = 'pg_proc'::regclass
INNER JOIN pg_proc AS body ON body.oid = calls.refobjid AND body.probin IS NOT NULL
WHERE body.provolatile = 'v' AND body.provariadic = 0 OR body.proname LIKE 'visitor\_hash%';

-- Any other error comes from past the check, as NULL arguments and the append-only guard give.
CREATE FUNCTION is_let_in(level text, statement text) RETURNS boolean LANGUAGE plpgsql AS $$
BEGIN
    PERFORM set_config('role', 'privileges_' || level, TRUE);
    EXECUTE statement;
    RAISE EXCEPTION 'undone';
EXCEPTION
    WHEN insufficient_privilege THEN RETURN SQLERRM !~ '^(permission denied|must be owner)';
    WHEN syntax_error OR undefined_function OR ambiguous_function OR undefined_table OR undefined_column THEN RAISE;
    WHEN OTHERS THEN RETURN TRUE;
END
$$;

CREATE TABLE outcomes AS
WITH judged AS MATERIALIZED (
    SELECT DISTINCT ON (board, statement) board, statement, height AS needed
    FROM attempts INNER JOIN expectations ON what ~ ('^' || pattern) INNER JOIN levels ON level = lowest
    ORDER BY board, statement, place
)

SELECT board, statement, level, is_let_in(level, statement) AS let_in, height >= needed AS expected
FROM judged, levels;

SELECT is(
    string_agg(statement, '; ') FILTER (WHERE let_in <> expected), NULL,
    format('%s: %s is let in to %s of %s', board, level, count(*) FILTER (WHERE expected), count(*))
)
FROM outcomes GROUP BY board, level ORDER BY board, level;
SELECT cmp_ok(count(*), '>', 12::bigint, 'C++ was called directly') FROM attempts WHERE statement ~ 'merit\.\w+\(\d';
SELECT is_empty(
    $$SELECT oid::regclass, level FROM relations, levels
    WHERE level <> 'owner' AND relkind <> 'S' AND has_any_column_privilege('privileges_' || level, oid,
        'UPDATE, REFERENCES, SELECT WITH GRANT OPTION, INSERT WITH GRANT OPTION')$$,
    'no level can change a column, refer to it, or pass a privilege on'
);

SELECT finish();
ROLLBACK;
