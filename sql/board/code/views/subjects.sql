CREATE VIEW current_subjects AS
SELECT
    subject.id,
    subject.slug,
    subject.name,
    subject.category,
    active.id IS NULL AS retired,
    coalesce(array_remove(changed.slugs, subject.slug COLLATE "default"), '{}') AS earlier_slugs,
    changed.merged_into
FROM subject_states(statement_timestamp(), NULL) AS subject
LEFT JOIN subjects_at(statement_timestamp(), NULL) AS active ON active.id = subject.id
LEFT JOIN (
    SELECT
        subject_id,
        array_agg(DISTINCT detail ->> 'was' ORDER BY detail ->> 'was') FILTER (WHERE kind = 'rename') AS slugs,
        max(slug_at(new_value)) FILTER (WHERE kind = 'merge') AS merged_into
    FROM corrections
    WHERE new_value IS NOT NULL
    GROUP BY subject_id
) AS changed ON changed.subject_id = subject.id
ORDER BY subject.id;
COMMENT ON VIEW current_subjects IS 'Every subject as it is now. id is the logs'' subject_id.';

CREATE VIEW subject_changes AS
SELECT
    corrections.id,
    corrections.recorded_at,
    changed.slug AS subject,
    corrections.kind,
    corrections.detail ->> 'was' AS was,
    CASE WHEN kind = 'merge' THEN slug_at(new_value, corrections.recorded_at) ELSE new_value END AS became,
    corrections.reason
FROM corrections
INNER JOIN subject_states(statement_timestamp(), NULL) AS changed ON changed.id = corrections.subject_id
WHERE new_value IS NOT NULL
ORDER BY corrections.id;
COMMENT ON VIEW subject_changes IS 'Each change of a subject''s slug, display name or category, and each merge.';
