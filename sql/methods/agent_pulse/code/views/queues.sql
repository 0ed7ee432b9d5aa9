CREATE VIEW readable_posts AS
SELECT
    id,
    source,
    post_id,
    posted_at,
    url,
    text,
    (
        SELECT count(*) > 0 FROM reference_labels AS labels
        WHERE
            labels.post_id = reports.post_id AND labels.source = reports.source
            AND merit.stands(labels.id, (SELECT ids FROM void_ids('reference_labels')))
    ) AS is_reference
FROM reports
WHERE
    text IS NOT NULL AND merit.stands(id, (SELECT ids FROM void_ids('reports')))
    AND (SELECT params -> 'sources' FROM formula) ? source;
COMMENT ON VIEW readable_posts IS 'Internal: the posts that have a text to label, and whose labels ingest would take.';

CREATE FUNCTION posts_for(classifier text, scope text) RETURNS SETOF readable_posts
LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
SELECT *
FROM readable_posts AS post
WHERE
    CASE scope
        WHEN 'reference' THEN is_reference
        ELSE merit.stands(id, (SELECT report_ids FROM relabelled(NULL)))
    END
    AND NOT EXISTS (
        SELECT 1 FROM classifications AS done
        WHERE
            done.report_id = post.id AND CASE
                WHEN done.classifier = posts_for.classifier
                    THEN merit.stands(done.id, (SELECT ids FROM undone_ids('classifications')))
                ELSE
                    scope = 'new' AND done.classifier = ANY (ARRAY(SELECT * FROM verified_classifiers()))
                    AND merit.stands(done.id, (SELECT ids FROM void_ids('classifications')))
            END
    );
END;
COMMENT ON FUNCTION posts_for IS
'Internal: what a classifier has yet to read: all, the reference posts, or the new ones that no verified one has read.';
