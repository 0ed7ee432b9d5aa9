-- It is volatile, and so closed to readers, who could otherwise test guesses at what was erased.
CREATE FUNCTION has_seen_post(source text, id text) RETURNS boolean
LANGUAGE sql STRICT
BEGIN ATOMIC
SELECT
    EXISTS (
        SELECT 1 FROM reports
        WHERE
            reports.source = has_seen_post.source AND reports.post_id = has_seen_post.id
            AND merit.stands(reports.id, (SELECT ids FROM undone_ids('reports')))
    )
    OR merit.is_erased_post('reports', has_seen_post.source, has_seen_post.id);
END;
COMMENT ON FUNCTION has_seen_post IS 'Internal: whether a post is logged, retracted or erased, whatever it says now.';
