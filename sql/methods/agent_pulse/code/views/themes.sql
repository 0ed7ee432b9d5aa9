CREATE TYPE theme_row AS (subject text, theme text, reports bigint, weight float8, score float8);

CREATE FUNCTION theme_rows(
    as_of timestamptz, formula_version integer, params jsonb, cut jsonb, slugs text DEFAULT NULL
) RETURNS SETOF theme_row
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT subject.slug, summed.theme, summed.reports, summed.weight, summed.score
FROM (
    SELECT subject_id, theme, count(*) AS reports, sum(weight) AS weight, merit.composite(score, weight) AS score
    FROM (
        SELECT subject_id, weight, score, unnest(classifications.themes) AS theme
        FROM merit.weigh_mentions(
            'classifications', as_of, half_life(params), params, cut,
            CASE WHEN slugs IS NOT NULL THEN subject_ids_of(slugs::text[], as_of, cut) END
        ) AS weighed
        INNER JOIN classifications ON classifications.id = weighed.classification_id
        WHERE weight > 0
    ) AS themed
    GROUP BY subject_id, theme
) AS summed
INNER JOIN subjects_at(as_of, cut) AS subject ON subject.id = summed.subject_id
WHERE slugs IS NULL OR subject.slug = ANY (slugs::text[])
ORDER BY subject.slug ASC, summed.weight DESC, summed.theme ASC;
END;
COMMENT ON FUNCTION theme_rows IS 'Internal: themes, under a given formula.';

CREATE VIEW themes AS
SELECT * FROM merit.evaluate_by_subject(NULL::theme_row, 'theme_rows', statement_timestamp());
COMMENT ON VIEW themes IS 'What each subject''s reports are about, heaviest first, with their mean score.';

CREATE FUNCTION themes_for(period interval, as_of timestamptz DEFAULT statement_timestamp())
RETURNS SETOF theme_row
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT * FROM merit.evaluate_by_subject(
    NULL::theme_row, 'theme_rows', as_of, params => params_for(period, NULL, as_of)
);
END;
COMMENT ON FUNCTION themes_for IS 'themes, for any period that the formula lists.';
