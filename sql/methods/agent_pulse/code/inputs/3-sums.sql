-- Sums of weights carry rounding, which must not decide a threshold.
CREATE FUNCTION reaches(amount float8, threshold float8) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN amount >= threshold - 1e-9;
COMMENT ON FUNCTION reaches IS 'Internal: whether an amount is at least a threshold, within 1e-9.';

CREATE FUNCTION inputs(as_of timestamptz, params jsonb, cut jsonb)
RETURNS TABLE (
    subject_id integer, subject text, name text, category text, monthly_usd float8,
    sample_size bigint, effective_size float8, independent float8, sources bigint, deviation float8,
    dimension_reports bigint[], dimension_weights float8[], dimension_sums float8[], dimension_sizes float8[],
    score_error float8, own_mean float8, own_size float8, prior_size float8, pull float8, unit_deviation float8
)
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT
    subject.id,
    subject.slug,
    subject.name,
    subject.category,
    price.monthly_usd,
    coalesce(sums.sample_size, 0),
    coalesce(sums.effective_size, 0),
    coalesce(least(sums.effective_size, sums.duplicate_groups, sums.author_days), 0),
    (
        SELECT count(*) FROM unnest(sums.source_weights) AS weight
        WHERE reaches(weight, (params -> 'min_evidence')::float8)
    ),
    sums.deviation,
    sums.dimension_reports,
    sums.dimension_weights,
    sums.dimension_sums,
    sums.dimension_sizes,
    sums.score_error,
    sums.own_mean,
    sums.own_size,
    sums.prior_size,
    sums.pull,
    sums.unit_deviation
FROM subjects_at(as_of, cut) AS subject
LEFT JOIN prices_at(as_of, cut, TRUE) AS price ON price.subject_id = subject.id
LEFT JOIN (
    SELECT * FROM merit.report_sums('classifications', as_of, half_life(params), params, cut)
    WHERE cut IS DISTINCT FROM '{}'
    UNION ALL
    -- For recompute. Each publication would take too long this way.
    SELECT
        plain.*,
        quick.score_error, quick.own_mean, quick.own_size, quick.prior_size, quick.pull, quick.unit_deviation
    FROM plain_sums(as_of, params, cut) AS plain
    LEFT JOIN merit.report_sums('classifications', as_of, half_life(params), params, cut) AS quick
        ON quick.subject_id = plain.subject_id
    WHERE cut = '{}'
) AS sums ON sums.subject_id = subject.id;
END;
COMMENT ON FUNCTION inputs IS 'Internal: each subject''s verified price, and the sums of its weighed reports.';

CREATE FUNCTION surge_rows(as_of timestamptz, params jsonb, cut jsonb) RETURNS SETOF surge_row
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
WITH days AS (
    SELECT
        weighed.subject_id,
        (posted_at AT TIME ZONE 'UTC')::date AS day,
        count(*)::float8 AS reports,
        sum(weight) AS weight,
        sum(weight * (score - 50) / 50) / sum(weight) FILTER (WHERE score IS NOT NULL) AS direction
    FROM merit.weigh_mentions('classifications', as_of, half_life(params), params, cut, NULL) AS weighed
    INNER JOIN classifications ON classifications.id = weighed.classification_id
    WHERE params ? 'surges' AND weight > 0 AND posted_at > as_of - merit.span(params ->> 'period')
    GROUP BY 1, 2
)

SELECT subject_id, day, reports, NULL::float8, weight, direction
FROM days
INNER JOIN (
    SELECT subject_id, percentile_cont(0.5) WITHIN GROUP (ORDER BY reports) AS median FROM days GROUP BY subject_id
) AS usual USING (subject_id)
CROSS JOIN jsonb_to_record(params -> 'surges') AS rule (day_floor float8, day_multiple float8)
WHERE reports > greatest(day_floor, day_multiple * median);
END;
COMMENT ON FUNCTION surge_rows IS 'Internal: the days with unusually many reports on a subject. They are not damped.';

CREATE TYPE details AS (
    sample_size bigint, effective_size float8, independent float8, sources bigint, confidence text, std_error float8,
    monthly_usd float8
);
