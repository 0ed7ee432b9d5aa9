-- Adds copies of pulse's made-up classifications to a board, as if they were of other posts by other authors.
-- A leaderboard reads no other log, and this takes a tenth of the time of ingest.
CREATE PROCEDURE copy_classifications(board text, copies integer, earlier interval)
LANGUAGE plpgsql SET session_replication_role = replica AS $$
BEGIN
    FOR nth IN 1..copies LOOP
        EXECUTE format($sql$
            INSERT INTO %I.classifications (
                id, report_id, posted_at, engagement, duplicate_key, author_day_key, confidence, recorded_at, repeated,
                source, classifier, kind, experience, mentions, themes, salt
            )
            SELECT
                id + $1, report_id + $1, posted_at - $2, engagement, hashint8extended(duplicate_key, $1),
                hashint8extended(author_day_key, $1), confidence, recorded_at, repeated,
                source, classifier, kind, experience, mentions, themes, salt
            FROM pulse.classifications
        $sql$, board) USING nth * 10000000::bigint, earlier;
    END LOOP;
END
$$;
