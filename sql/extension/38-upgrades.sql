-- The one way in which a board gets its tables and code, from format 0 for a new one.
CREATE FUNCTION merit.advance(
    board regnamespace, method text, format integer,
    held text[] DEFAULT '{}', additions text[] DEFAULT '{}', indexes jsonb DEFAULT NULL
) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    PERFORM merit.run_source(board, path) FROM merit.table_steps(method, format) AS path;
    EXECUTE format(
        'DELETE FROM %1$s.indexes; INSERT INTO %1$s.indexes SELECT * FROM jsonb_populate_recordset(NULL::%1$s.indexes, $1)',
        board)
    USING coalesce(indexes, (SELECT jsonb_agg(made) FROM merit.board_indexes(board) AS made));
    PERFORM merit.run_source(board, path, held, additions) FROM merit.code_files(method) AS path;
    EXECUTE format($query$
        WITH gone AS (DELETE FROM %1$s.caches WHERE to_regclass($1 || quote_ident(name)) IS NULL RETURNING name)
        DELETE FROM %1$s.cache_buckets WHERE cache IN (SELECT name FROM gone)
    $query$, board) USING board || '.';
END
$$;
COMMENT ON FUNCTION merit.advance IS 'Internal: runs the steps after a format, and then the code, on a board without code.';

-- Readers and writers take these locks in different orders. So that none of them is chosen as a deadlock's victim,
-- this gives way first, and starts again with the relation that it had to wait for.
CREATE FUNCTION merit.lock_board(board regnamespace) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET lock_timeout = 0 AS $$
DECLARE
    deadline CONSTANT timestamptz := clock_timestamp() + interval '1 minute';
    patience CONSTANT integer := (SELECT setting::integer FROM pg_settings WHERE name = 'deadlock_timeout');
    relations regclass[] := ARRAY(
        SELECT id FROM merit.own_objects(board) INNER JOIN pg_class ON catalog = tableoid AND id = oid
        WHERE relkind IN ('r', 'v') ORDER BY relkind DESC, relname
    );
    relation regclass;
BEGIN
    LOOP
        BEGIN
            -- Holding nothing, it can wait for long enough to displace an autovacuum.
            PERFORM set_config('lock_timeout', (2 * patience)::text, TRUE);
            FOREACH relation IN ARRAY relations LOOP
                -- This changes nothing. LOCK TABLE would also lock what a view reads, the catalog included.
                EXECUTE format('ALTER TABLE %s OWNER TO CURRENT_USER', relation);
                PERFORM set_config('lock_timeout', (1 + patience / 10)::text, TRUE);
            END LOOP;
            RETURN;
        EXCEPTION WHEN lock_not_available OR deadlock_detected THEN
            relations := relation || array_remove(relations, relation);
        END;
        PERFORM merit.require(
            clock_timestamp() < deadline, 'another transaction has kept %s in use for a minute', relation,
            'Nothing was changed. End that transaction, which pg_locks shows, and upgrade again.', '55P03');
        PERFORM pg_sleep(random() / 10);
    END LOOP;
END
$$;
COMMENT ON FUNCTION merit.lock_board IS 'Internal: locks all of a board''s tables and views against everyone.';

-- Hashing the logs again would hold writers for too long, and is needless while this stays the same.
CREATE FUNCTION merit.log_marks(board regnamespace, logs text[]) RETURNS text
LANGUAGE sql
BEGIN ATOMIC
SELECT string_agg(concat_ws(
    ' ', relname, relfilenode, pg_stat_get_xact_tuples_inserted(oid), pg_stat_get_xact_tuples_updated(oid),
    pg_stat_get_xact_tuples_deleted(oid)
), ',' ORDER BY relname)
FROM pg_class
WHERE relnamespace = board AND relname = ANY (logs) AND current_setting('track_counts')::boolean;
END;
COMMENT ON FUNCTION merit.log_marks IS 'Internal: what changes when this transaction writes to a log; NULL if unknown.';

CREATE FUNCTION merit.make_revisions(board regnamespace, method text, format integer) RETURNS SETOF text
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    revision record;
    params jsonb;
    call text;
    version integer;
BEGIN
    FOR revision IN
        SELECT listed.*
        FROM merit.sources, jsonb_to_recordset(body::jsonb) AS listed (format integer, kind text, note text, changes jsonb)
        WHERE path = 'methods/' || method || '/revisions.json' AND listed.format > make_revisions.format
    LOOP
        EXECUTE format('SELECT params FROM %s.formula', board) INTO params;
        CONTINUE WHEN merit.merge_patch(params, revision.changes) = params;
        call := format('SELECT %s.revise_formula(%L, %L);', board, revision.changes, revision.note);
        IF revision.kind = 'fix' THEN
            EXECUTE call INTO version;
            RETURN NEXT format('Logged version %s of the formula: %s', version, revision.note);
        ELSE
            RETURN NEXT 'New boards have this policy. To adopt it: ' || call;
        END IF;
    END LOOP;
END
$$;
COMMENT ON FUNCTION merit.make_revisions IS 'Internal: logs the fixes that follow a format, and proposes the policies.';

CREATE FUNCTION merit.renew(board regnamespace, method text, format integer) RETURNS void
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
    grants CONSTANT jsonb := merit.note_grants(board);
    pristine record;
    additions text[];
    columns_back text;
BEGIN
    SELECT * INTO pristine FROM merit.pristine_tables(board, method);
    columns_back := merit.set_columns_aside(board, pristine.columns);
    additions := merit.additions(board, pristine.columns);
    IF format < merit.format_version() THEN
        EXECUTE format('ALTER TYPE %s.merit_format RENAME VALUE %L TO %L', board, format, merit.format_version());
    END IF;
    PERFORM merit.advance(board, method, format, merit.remove_code(board), additions, pristine.indexes);
    EXECUTE columns_back;
    PERFORM merit.refuse_hollow(board);
    PERFORM merit.restore_grants(board, grants);
EXCEPTION WHEN duplicate_table OR duplicate_column OR duplicate_function OR duplicate_object THEN
    RAISE 'cannot upgrade board %: %', board, SQLERRM
    USING ERRCODE = SQLSTATE, HINT = 'This version of merit needs that name. Rename yours, and upgrade again.';
END
$$;
COMMENT ON FUNCTION merit.renew IS 'Internal: brings a locked board''s tables, code and privileges up to date.';

CREATE FUNCTION merit.upgrade(board regnamespace) RETURNS SETOF text
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET timezone = 'UTC' SET extra_float_digits = 1 AS $$
DECLARE
    known record;
    manifest jsonb;
    earlier jsonb;
    is_signed boolean;
    damage text;
    sealed_logs text[];
    marks text;
BEGIN
    -- This stops publish and other upgrades, and no writer of evidence.
    EXECUTE format('LOCK TABLE %s.seals IN SHARE ROW EXCLUSIVE MODE', board);
    SELECT method, format_version INTO known FROM merit.boards WHERE quote_ident(name) = board::text;
    EXECUTE format($query$
        SELECT
            manifest, (SELECT manifest FROM %1$s.seals WHERE id < last.id ORDER BY id DESC LIMIT 1),
            encode(sha256(convert_to(manifest::text, 'UTF8')), 'hex') = digest
        FROM %1$s.seals AS last ORDER BY id DESC LIMIT 1
    $query$, board) INTO manifest, earlier, is_signed;
    IF manifest IS NOT NULL THEN
        damage := CASE
            WHEN is_signed THEN merit.publication_fault(board, manifest, earlier, TRUE)
            ELSE 'the manifest does not have its digest'
        END;
    END IF;

    PERFORM merit.lock_board(board);
    sealed_logs := ARRAY(SELECT log FROM merit.board_logs(board));
    marks := merit.log_marks(board, sealed_logs);
    PERFORM merit.renew(board, known.method, known.format_version);
    RETURN NEXT CASE
        WHEN known.format_version = merit.format_version()
            THEN format('Board %s has format %s already. Its code was made again.', board, known.format_version)
        ELSE format('Upgraded board %s from format %s to %s.', board, known.format_version, merit.format_version())
    END;

    IF damage IS NOT NULL THEN
        RETURN NEXT format('Its last publication did not verify before the upgrade: %s.', damage);
    ELSIF manifest IS NOT NULL THEN
        damage := merit.publication_fault(
            board, manifest, earlier, (marks = merit.log_marks(board, sealed_logs)) IS NOT TRUE);
        IF damage IS NOT NULL THEN
            RAISE 'after an upgrade, the last publication of board % would not verify: %', board, damage
            USING ERRCODE = '55000', HINT = 'Nothing was changed. Were the board''s own functions edited?';
        END IF;
    END IF;
    -- A mirror's formulas are the original's.
    RETURN QUERY EXECUTE format(
        'SELECT * FROM merit.make_revisions($1, $2, $3) WHERE NOT EXISTS (SELECT FROM %s.mirror_of)', board)
    USING board, known.method, known.format_version;
END
$$;
COMMENT ON FUNCTION merit.upgrade IS 'Internal: the body of upgrade_board.';

CREATE FUNCTION merit.upgrade_board(name text) RETURNS SETOF text
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp SET citus.enable_ddl_propagation = off AS $$
DECLARE
    board CONSTANT regnamespace := merit.owned_board(name);
BEGIN
    PERFORM merit.require(
        current_setting('transaction_isolation') LIKE 'read%', 'cannot upgrade at isolation level %s',
        current_setting('transaction_isolation'), 'Upgrade in a READ COMMITTED transaction.', '25000');
    RETURN QUERY SELECT unnest(merit.as_owner(board, format('SELECT merit.upgrade(%L)', board)));
END
$$;
COMMENT ON FUNCTION merit.upgrade_board IS
'Brings a board to this version''s format and code, keeping all that it holds. Returns what it did and proposes.';
