-- Of each report's usable classifications, the latest counts.
CREATE FUNCTION usable_classifications(since timestamptz, until timestamptz, cut jsonb)
RETURNS TABLE (
    id bigint, report_id bigint, posted_at timestamptz, engagement float8, duplicate_key bigint, author_day_key bigint,
    confidence float8, repeated boolean, source text, kind text, experience text, mentions bytea
)
LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
SELECT
    id, report_id, posted_at, engagement, duplicate_key, author_day_key,
    confidence, repeated, source, kind, experience, mentions
FROM classifications
WHERE
    posted_at > since AND posted_at <= until
    AND merit.within(cut, 'classifications', id) AND merit.within(cut, 'reports', report_id)
    AND merit.stands(id, (SELECT ids FROM void_ids('classifications', cut)))
    AND merit.stands(report_id, (SELECT ids FROM void_ids('reports', cut)))
    AND CASE
        WHEN report_id <@ (SELECT report_ids FROM relabelled(cut))
            THEN id <@ (SELECT classification_ids FROM relabelled(cut))
        ELSE
            classifier = ANY (ARRAY(SELECT * FROM verified_classifiers(cut)))
            OR NOT EXISTS (SELECT 1 FROM verified_classifiers(cut))
    END;
END;
COMMENT ON FUNCTION usable_classifications IS 'Internal: a window''s classifications by the classifiers that count.';

-- merit.report_sums and merit.weigh_mentions scan the log themselves, and test each row against this.
CREATE FUNCTION classification_filter(cut jsonb)
RETURNS TABLE (
    last_id bigint, last_report_id bigint, void_ids int8multirange, void_report_ids int8multirange,
    relabelled_report_ids int8multirange, relabelling_ids int8multirange
)
LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
SELECT
    CASE WHEN cut <> '{}' THEN coalesce((cut ->> 'classifications')::bigint, 0) END,
    CASE WHEN cut <> '{}' THEN coalesce((cut ->> 'reports')::bigint, 0) END,
    (SELECT ids FROM void_ids('classifications', cut)),
    (SELECT ids FROM void_ids('reports', cut)),
    report_ids,
    classification_ids
FROM relabelled(cut);
END;
COMMENT ON FUNCTION classification_filter IS 'Internal: the ids by which usable_classifications chooses its rows.';

CREATE FUNCTION subject_ids_of(slugs text[], as_of timestamptz, cut jsonb) RETURNS bigint[]
LANGUAGE sql STABLE PARALLEL SAFE
RETURN ARRAY(SELECT id::bigint FROM subjects_at(as_of, cut) WHERE slug = ANY (slugs));
COMMENT ON FUNCTION subject_ids_of IS 'Internal: the subjects that had these slugs at a moment.';
