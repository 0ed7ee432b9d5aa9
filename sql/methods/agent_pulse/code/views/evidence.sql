CREATE TYPE evidence_row AS (
    subject text, source text, post_id text, author text, posted_at timestamptz, url text, classifier text, kind text,
    source_factor float8, experience_factor float8, classification_factor float8, attribution_factor float8,
    recency_factor float8, engagement_factor float8, duplication_factor float8, author_factor float8,
    weight float8, score float8, classification_id bigint
);

CREATE FUNCTION evidence_rows(
    as_of timestamptz, formula_version integer, params jsonb, cut jsonb, slugs text DEFAULT NULL
) RETURNS SETOF evidence_row
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT
    subject.slug, reports.source, post_id, author, reports.posted_at, url, classifier, kind,
    source_factor, experience_factor, classification_factor, attribution_factor,
    recency_factor, engagement_factor, duplication_factor, author_factor,
    weight, score, classification_id
FROM merit.weigh_mentions(
    'classifications', as_of, half_life(params), params, cut,
    CASE WHEN slugs IS NOT NULL THEN subject_ids_of(slugs::text[], as_of, cut) END
) AS weighed
INNER JOIN subjects_at(as_of, cut) AS subject ON subject.id = weighed.subject_id
INNER JOIN classifications ON classifications.id = weighed.classification_id
INNER JOIN reports ON reports.id = weighed.report_id
WHERE slugs IS NULL OR subject.slug = ANY (slugs::text[]);
END;
COMMENT ON FUNCTION evidence_rows IS 'Internal: evidence, under a given formula.';

CREATE VIEW evidence AS
SELECT * FROM merit.evaluate_by_subject(NULL::evidence_row, 'evidence_rows', statement_timestamp());
COMMENT ON VIEW evidence IS 'Each report of the period for each subject, with the eight factors of its weight.';

CREATE FUNCTION evidence_for(period interval, as_of timestamptz DEFAULT statement_timestamp())
RETURNS SETOF evidence_row
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT * FROM merit.evaluate_by_subject(
    NULL::evidence_row, 'evidence_rows', as_of, params => params_for(period, NULL, as_of)
);
END;
COMMENT ON FUNCTION evidence_for IS 'evidence, for any period that the formula lists.';
