-- It reads only the backlog and the newest rows, so that a collector can poll it on a log of any size.
CREATE FUNCTION merit.monitor(board regnamespace) RETURNS TABLE (metric text, source text, flag text, value float8)
LANGUAGE plpgsql STABLE SET search_path = pg_catalog, pg_temp SET jit = off SET enable_seqscan = off AS $$
DECLARE
    known text;
    backlog bigint[];
BEGIN
    FOR known, backlog IN EXECUTE format('SELECT name, backlog FROM %s.caches ORDER BY name', board) LOOP
        RETURN QUERY EXECUTE format($query$
            SELECT 'unfolded_rows', $1, NULL, sum(
                (SELECT count(DISTINCT id) FROM %s.%I WHERE id BETWEEN $2[place] AND $2[place + 1]))::float8
            FROM generate_series(1, cardinality($2), 2) AS place
            UNION ALL
            SELECT 'open_gaps', $1, NULL, cardinality($2) / 2 - 1
        $query$, board, known) USING known, backlog;
    END LOOP;

    FOR known IN SELECT log FROM merit.board_logs(board) WHERE 'flag' = ANY (columns) LOOP
        RETURN QUERY EXECUTE format($query$
            WITH recent AS (
                SELECT flag::text, count(*)::float8 AS rows
                FROM (SELECT flag, recorded_at FROM %s.%I ORDER BY id DESC LIMIT 10000) AS newest
                WHERE recorded_at > statement_timestamp() - interval '24 hours'
                GROUP BY 1
            )
            SELECT 'recent_rows', $1, NULL, coalesce(sum(rows), 0) FROM recent
            UNION ALL
            SELECT 'flagged_share', $1, NULL, coalesce(sum(rows) FILTER (WHERE flag IS NOT NULL) / sum(rows), 0)
            FROM recent
            UNION ALL
            (SELECT 'flag_share', $1, flag, rows / (SELECT sum(rows) FROM recent) FROM recent WHERE flag IS NOT NULL
            ORDER BY flag)
        $query$, board, known) USING known;
    END LOOP;
END
$$;
COMMENT ON FUNCTION merit.monitor IS 'Internal: the rows of a board''s monitor.';
