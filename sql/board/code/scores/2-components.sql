CREATE TYPE share AS (subject text, component text, value float8, weight float8, points float8);
CREATE TYPE explanation AS (
    subject text, component text, value float8, weight float8, points float8, arithmetic text, sentence text
);

CREATE FUNCTION breakdown(as_of timestamptz, params jsonb, cut jsonb)
RETURNS TABLE (
    subject_id integer, subject text, component text, value float8, weight float8, points float8, arithmetic text,
    sentence text
)
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT
    assessed.subject_id,
    assessed.subject,
    part.component,
    part.value,
    worth.weight,
    earned.points,
    assessed.arithmetic[part.place] || coalesce(
        '; ' || merit.figure(assessed.full_marks) || ' * ' || merit.figure(worth.weight) || ' * '
        || merit.figure(coalesce(part.value, 0)) || ' = ' || merit.figure(earned.points) || ' points',
        '; ' || merit.figure(earned.points) || ' points',
        ''
    ) AS arithmetic,
    assessed.sentences[part.place] AS sentence
FROM (
    SELECT
        *,
        -- In numeric, so that 0.35 + 0.3 + 0.35 is 1.
        (SELECT nullif(sum(weight::numeric), 0)::float8 FROM unnest(weights) AS weight) AS total_weight
    FROM assess(as_of, params, cut)
    ORDER BY subject COLLATE "C"
) AS assessed
CROSS JOIN unnest(assessed.components, assessed.component_values, assessed.weights)
    WITH ORDINALITY AS part (component, value, weight, place)
CROSS JOIN LATERAL (SELECT coalesce(part.weight / assessed.total_weight, 0) AS weight) AS worth
CROSS JOIN LATERAL (
    SELECT
        CASE WHEN assessed.own_score IS NULL THEN assessed.full_marks * worth.weight ELSE 1 END
        * coalesce(part.value, 0) AS points
) AS earned;
END;
COMMENT ON FUNCTION breakdown IS 'Internal: every component of every subject. Only what is used is computed.';

CREATE FUNCTION shares(as_of timestamptz, formula_version integer, params jsonb, cut jsonb) RETURNS SETOF share
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT subject, component, value, weight, points FROM breakdown(as_of, params, cut);
END;
COMMENT ON FUNCTION shares IS 'Internal: components, under a given formula.';

CREATE VIEW components AS
SELECT * FROM merit.evaluate(NULL::share, 'shares', statement_timestamp());
COMMENT ON VIEW components IS 'What each score is made of. A subject''s weights sum to 1, and its points to its score.';

CREATE FUNCTION params_about(subject text, as_of timestamptz, params jsonb DEFAULT NULL) RETURNS jsonb
LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
SELECT coalesce(params_about.params, formula.params) || jsonb_build_object('only_subject_id', subjects.id)
FROM formula_at(as_of) AS formula, subjects
WHERE subjects.slug = params_about.subject;
END;
COMMENT ON FUNCTION params_about IS
'Internal: the parameters given or in force, for a query about the subject with this first slug alone.';

CREATE FUNCTION lone_standing(as_of timestamptz, formula_version integer, params jsonb, cut jsonb)
RETURNS SETOF standing
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT
    CASE WHEN status = 'ranked' THEN 0::bigint END AS rank, subject, name, category, score, status, formula_version,
    (details).*
FROM scores(as_of, params, cut)
WHERE subject_id = only_subject_id(params);
END;
COMMENT ON FUNCTION lone_standing IS 'Internal: the row of unranked_standings that params_about asks for.';

CREATE FUNCTION explained(as_of timestamptz, formula_version integer, params jsonb, cut jsonb, only_subject text)
RETURNS SETOF explanation
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT
    subject, component, value, weight, points,
    arithmetic || CASE
        WHEN lead(component) OVER () IS NULL THEN (SELECT * FROM retraction_note(subject_id))
        ELSE ''
    END,
    sentence
FROM breakdown(as_of, params, cut)
WHERE subject_id = (SELECT id FROM subjects WHERE slug = only_subject);
END;
COMMENT ON FUNCTION explained IS 'Internal: explain, under a given formula.';

CREATE FUNCTION explain_under(subject text, as_of timestamptz, params jsonb) RETURNS SETOF explanation
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT merit.require(
    EXISTS (
        SELECT 1 FROM subjects_at(as_of, NULL) AS active
        WHERE active.id = (SELECT id FROM subjects WHERE slug = (SELECT first_slug(subject, as_of)))
    ),
    'subject %s is retired at that moment', merit.slug(subject), 'Give an as_of before its entry in retirements.'
)
WHERE known_slug(subject) IS NOT NULL;

SELECT explanation.*
FROM first_slug(subject, as_of) AS slug
CROSS JOIN merit.evaluate(
    NULL::explanation, 'explained', as_of, NULL, params_about(slug, as_of, params), slug
) AS explanation;
END;
COMMENT ON FUNCTION explain_under IS 'Internal: explain, with other parameters than those in force if they are given.';

CREATE FUNCTION explain(subject text, as_of timestamptz DEFAULT statement_timestamp()) RETURNS SETOF explanation
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT * FROM explain_under(subject, as_of, NULL);
END;
COMMENT ON FUNCTION explain IS 'One subject''s components, each with its arithmetic written out and a sentence.';
