-- On a large board most subjects lack some components. So those get no row, and subject 0 stands for them all.
CREATE FUNCTION estimates(as_of timestamptz, params jsonb, cut jsonb)
RETURNS TABLE (
    subject_id integer, place integer, samples bigint, total_weight float8, mean float8, effective_size float8,
    rated crowd, estimate float8, value float8, weight float8
)
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT
    subject_id, place, samples, total_weight, mean, effective_size, rated, estimate,
    coalesce(merit.place_in_range(estimate, worst, best), fallback) AS value,
    CASE WHEN estimate IS NULL AND missing = 'redistribute' THEN 0 ELSE weight END AS weight
FROM (
    SELECT
        (sample.series - rule.first_series)::integer AS subject_id,
        rule.*,
        sample.*,
        CASE
            WHEN sample.samples < rule.min_samples THEN NULL
            WHEN rule.statistic = 'count' THEN sample.total_weight
            WHEN rule.statistic = 'shrunk_mean' AND rule.prior_weight > 0
                THEN (sample.total_weight * coalesce(sample.mean, 0) + rule.prior_weight * rule.prior)
                    / (sample.total_weight + rule.prior_weight)
            WHEN rule.statistic IN ('mean', 'shrunk_mean') THEN sample.mean
            WHEN rule.statistic = 'wilson_lower' THEN (merit.wilson_interval(
                least(1, greatest(0, sample.mean)) * sample.effective_size, sample.effective_size, rule.confidence
            )).low
            WHEN rule.statistic = 'latest' AND sample.samples > 0
                THEN (SELECT * FROM latest_value(sample.series, as_of, cut))
        END AS estimate
    FROM (
        SELECT series, samples, total_weight, mean, effective_size, rated
        FROM inputs(as_of, params, cut)
        WHERE coalesce(series & 4294967295 = (SELECT only_subject_id(params)), TRUE)
        UNION ALL
        SELECT merit.series_key(component, 0), 0, 0, NULL, 0, NULL
        FROM jsonb_object_keys(params -> 'components') AS component
    ) AS sample
    INNER JOIN rules(params) AS rule ON rule.first_series >> 32 = sample.series >> 32
    OFFSET 0 -- Computes each estimate once.
) AS estimated;
END;
COMMENT ON FUNCTION estimates IS 'Internal: the statistic of each series that has samples; NULL where it is missing.';

CREATE FUNCTION sampled_component(
    series bigint, since timestamptz, as_of timestamptz, cut jsonb, weight float8, value float8, mean float8,
    size float8, prior float8, prior_size float8, pull float8, worst float8, best float8
) RETURNS SETOF float8[]
LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
SELECT merit.sampled(
    sampled_component.weight, sampled_component.value, mean, size, prior, prior_size, pull,
    merit.effective_size(seen.sample), merit.mean(seen.sample), merit.stddev(seen.sample),
    least(seen.lowest, mean) >= least(worst, best) AND greatest(seen.highest, mean) <= greatest(worst, best),
    worst, best
)
FROM (
    SELECT
        merit.summarize(latest.value, latest.weight) AS sample,
        min(latest.value) AS lowest,
        max(latest.value) AS highest
    FROM (
        SELECT logged.value, logged.weight
        FROM standing_measurements(cut) AS logged
        WHERE logged.series = sampled_component.series AND logged.measured_at > since AND logged.measured_at <= as_of
        ORDER BY logged.measured_at DESC, logged.id DESC
        LIMIT 500
    ) AS latest
) AS seen;
END;
COMMENT ON FUNCTION sampled_component IS 'Internal: a mean as a sample, whose latest measurements show its spread.';

CREATE FUNCTION assess(as_of timestamptz, params jsonb, cut jsonb) RETURNS SETOF assessment
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
WITH estimated AS MATERIALIZED (
    SELECT * FROM estimates(as_of, params, cut)
),

-- A score needs only this. To sort and group a row for each subject and component would double a leaderboard's time.
sheet AS MATERIALIZED (
    SELECT
        coalesce(merit.score_sheet(subject_id, place, value, weight, estimate, samples), '') AS cells,
        ARRAY(SELECT component FROM rules(params) ORDER BY place) AS components
    FROM estimated
),

unmeasured AS MATERIALIZED (
    SELECT * FROM estimated WHERE subject_id = 0
),

series AS (
    SELECT subject_id, place, samples, total_weight, mean, effective_size, rated, estimate, value
    FROM estimated
    WHERE subject_id > 0
    UNION ALL
    SELECT subjects.id, place, samples, total_weight, mean, effective_size, rated, estimate, value
    FROM subjects CROSS JOIN unmeasured
    WHERE NOT EXISTS (
        SELECT 1 FROM estimated AS own WHERE own.subject_id = subjects.id AND own.place = unmeasured.place
    )
),

parts AS (
    SELECT
        subject_id,
        CASE
            WHEN estimate IS NULL OR statistic IN ('latest', 'count') THEN merit.sampled(0, NULL, NULL, 0)
            WHEN is_public THEN sampled_ratings(
                rated, params -> 'components' -> component -> 'accept', weight, value,
                prior, prior_weight, worst, best
            )
            ELSE (
                SELECT * FROM sampled_component(
                    merit.series_key(component, subject_id),
                    coalesce(as_of - merit.span(params -> 'components' -> component ->> 'window'), '-infinity'),
                    as_of, cut, weight, value, coalesce(mean, prior), effective_size, prior, prior_weight,
                    prior_weight / nullif(total_weight + prior_weight, 0), worst, best
                )
            )
        END AS sample,
        CASE
            WHEN estimate IS NULL THEN format(
                '%s of the %s %s needed: %s', samples, merit.figure(greatest(min_samples, 1)),
                CASE WHEN is_public THEN 'ratings' ELSE 'measurements' END,
                coalesce('counts as ' || merit.figure(fallback), missing)
            )
            ELSE merit.damping_note(
                samples, (rated).damped_weight, (rated).day_cap, (rated).newcomer_limit
            ) || CASE statistic
                WHEN 'latest' THEN format('latest of %s', samples)
                WHEN 'count' THEN format('total weight of %s', samples)
                WHEN 'mean' THEN format('mean of %s', samples)
                WHEN 'shrunk_mean' THEN format(
                    '(%1$s * %2$s + %3$s * %4$s) / (%1$s + %3$s)', merit.figure(total_weight),
                    merit.figure(coalesce(mean, 0)), merit.figure(prior_weight), merit.figure(prior)
                )
                ELSE format(
                    'Wilson lower bound of %s in %s trials',
                    merit.figure(coalesce(mean, 0)), merit.figure(effective_size)
                )
            END || format(
                ' = %1$s; (%1$s - %2$s) / (%3$s - %2$s)%4$s = %5$s',
                merit.figure(estimate), merit.figure(worst), merit.figure(best),
                CASE WHEN sign(estimate - worst) * sign(estimate - best) > 0 THEN ', clamped' END,
                merit.figure(value)
            )
        END AS arithmetic,
        CASE
            WHEN estimate IS NULL THEN format('It has %s, and needs %s', seen, in_short(greatest(min_samples, 1)))
                || CASE
                    WHEN fallback IS NOT NULL THEN format(', so it gets %s%% for now.', in_short(100 * fallback))
                    WHEN missing = 'redistribute' THEN ', so this is left out.'
                    ELSE ' for a score.'
                END
            ELSE CASE statistic
                WHEN 'latest' THEN format('Its latest measurement is %s', in_short(estimate))
                WHEN 'count' THEN format('It counts %s, from %s', in_short(estimate), seen)
                WHEN 'mean' THEN format('The average of %s is %s', seen, in_short(estimate))
                WHEN 'shrunk_mean' THEN format(
                    'From a start of %s, the average of %s brings it to %s', in_short(prior), seen, in_short(estimate)
                )
                ELSE format('Going by %s, its rate is very likely at least %s', seen, in_short(estimate))
            END || format('; %s earns full marks, and %s earns none.', in_short(best), in_short(worst))
        END AS sentence
    FROM series
    INNER JOIN rules(params) USING (place)
    CROSS JOIN LATERAL (
        SELECT how_many(samples, CASE WHEN is_public THEN 'rating' ELSE 'measurement' END)
    ) AS words (seen)
    ORDER BY subject_id, place
),

gathered AS (
    SELECT
        subject_id,
        array_agg(sample) AS samples,
        array_agg(arithmetic) AS arithmetic,
        array_agg(sentence) AS sentences
    FROM parts
    GROUP BY subject_id
)

SELECT
    subject.id,
    subject.slug,
    subject.name,
    subject.category,
    CASE WHEN merit.has_score((SELECT cells FROM sheet), subject.id) THEN 'ranked' ELSE 'no data' END AS status,
    CASE WHEN merit.has_score((SELECT cells FROM sheet), subject.id) THEN 100::float8 END AS full_marks,
    (SELECT components FROM sheet) AS components,
    merit.values_on((SELECT cells FROM sheet), subject.id) AS component_values,
    merit.weights_on((SELECT cells FROM sheet), subject.id) AS weights,
    ARRAY(SELECT unnest(gathered.samples)) AS samples,
    coalesce(arithmetic, '{}') AS arithmetic,
    ROW(
        merit.statistics_on((SELECT cells FROM sheet), subject.id, (SELECT components FROM sheet))
    )::details AS details,
    NULL::float8 AS own_score,
    NULL::float8 AS own_low,
    NULL::float8 AS own_high,
    coalesce(sentences, '{}') AS sentences
FROM subjects_at(as_of, cut) AS subject
LEFT JOIN gathered ON gathered.subject_id = subject.id;
END;
COMMENT ON FUNCTION assess IS 'Internal: the method itself, from statistics to components.';
