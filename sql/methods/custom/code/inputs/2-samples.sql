CREATE FUNCTION rules(params jsonb)
RETURNS TABLE (
    component text, weight float8, statistic text, worst float8, best float8, prior float8, prior_weight float8,
    confidence float8, min_samples float8, missing text, fallback float8, is_public boolean, place integer,
    first_series bigint
)
LANGUAGE sql IMMUTABLE PARALLEL SAFE
BEGIN ATOMIC
SELECT
    key COLLATE "C",
    (value -> 'weight')::float8,
    value ->> 'statistic',
    coalesce((value -> 'range' -> 0)::float8, 0),
    coalesce((value -> 'range' -> 1)::float8, 1),
    (value -> 'prior')::float8,
    coalesce((value -> 'prior_weight')::float8, 0),
    coalesce((value -> 'confidence')::float8, 0.95),
    coalesce((value -> 'min_samples')::float8, CASE WHEN value ->> 'statistic' = 'count' THEN 0 ELSE 1 END),
    coalesce(value ->> 'missing', 'unranked'),
    CASE WHEN jsonb_typeof(value -> 'missing') = 'number' THEN (value -> 'missing')::float8 END,
    value @> '{"public": true}',
    (row_number() OVER (ORDER BY key COLLATE "C"))::integer,
    merit.series_key(key, 0)
FROM jsonb_each(params -> 'components')
OFFSET 0; -- Reads each constant once.
END;
COMMENT ON FUNCTION rules IS 'Internal: a formula''s components, with the defaults filled in.';

-- Halvings count from each series' latest row, and stop at 400, so that no weight underflows.
CREATE FUNCTION plain_decayed_samples(as_of timestamptz, params jsonb, cut jsonb)
RETURNS TABLE (series bigint, samples bigint, total_weight float8, mean float8, effective_size float8)
LANGUAGE sql STABLE PARALLEL RESTRICTED SET jit = off
BEGIN ATOMIC
SELECT
    summed.series,
    merit.sample_size(sample),
    CASE WHEN idle < 400 THEN merit.total_weight(sample) * power(2, -idle) ELSE 0 END,
    merit.mean(sample),
    merit.effective_size(sample)
FROM (
    SELECT
        aged.series,
        merit.summarize(
            value, weight * power(0.5, least(date_part('epoch', latest_at - measured_at) / half_life, 400))
        ),
        min(date_part('epoch', as_of - latest_at) / half_life)
    FROM (
        SELECT
            logged.series, logged.value, logged.weight, logged.measured_at, rule.half_life,
            max(logged.measured_at) OVER (PARTITION BY logged.series) AS latest_at
        FROM (
            SELECT
                merit.series_key(key, subjects.id) AS series,
                date_part('epoch', merit.span(value ->> 'half_life')) AS half_life,
                merit.span(value ->> 'window') AS length
            FROM jsonb_each(params -> 'components') CROSS JOIN subjects
            WHERE value ? 'half_life' AND NOT value @> '{"public": true}'
            OFFSET 0 -- Reads each constant once.
        ) AS rule
        INNER JOIN standing_measurements(cut) AS logged ON logged.series = rule.series
        WHERE logged.measured_at <= as_of AND (rule.length IS NULL OR as_of - logged.measured_at < rule.length)
    ) AS aged
    GROUP BY aged.series
) AS summed (series, sample, idle);
END;
COMMENT ON FUNCTION plain_decayed_samples IS 'Internal: inputs for the components that have a half-life, by SQL.';

CREATE FUNCTION without_decayed(params jsonb) RETURNS jsonb
LANGUAGE sql IMMUTABLE PARALLEL SAFE
BEGIN ATOMIC
SELECT jsonb_set(params, '{components}', coalesce(jsonb_object_agg(key, value), '{}'))
FROM jsonb_each(params -> 'components')
WHERE NOT value ? 'half_life';
END;
COMMENT ON FUNCTION without_decayed IS 'Internal: a formula without the components that have a half-life.';

-- The live read takes a short half-life from the log, so recompute would only repeat it if it had no way of its own.
-- Weights are decayed where the component has a half-life.
CREATE FUNCTION inputs(as_of timestamptz, params jsonb, cut jsonb)
RETURNS TABLE (series bigint, samples bigint, total_weight float8, mean float8, effective_size float8, rated crowd)
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT series, samples, total_weight, mean, effective_size, NULL::crowd
FROM merit.measured_samples(
    'measurement_facts', as_of, CASE WHEN cut = '{}' THEN without_decayed(params) ELSE params END, cut
)
UNION ALL
SELECT series, samples, total_weight, mean, effective_size, NULL::crowd
FROM plain_decayed_samples(as_of, params, cut)
WHERE cut = '{}'
UNION ALL
SELECT
    series, samples, total_weight, mean, effective_size,
    ROW(
        damped_weight, day_cap, newcomer_limit,
        whole_weight, whole_mean, whole_size, seen_size, seen_mean, seen_deviation
    )::crowd
FROM merit.rated_samples('rating_facts', as_of, params, cut);
END;
COMMENT ON FUNCTION inputs IS 'Internal: each subject''s measurements or ratings of each component at a moment, summed up.';

CREATE FUNCTION latest_value(series bigint, as_of timestamptz, cut jsonb) RETURNS SETOF float8
LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
SELECT logged.value
FROM standing_measurements(cut) AS logged
WHERE logged.series = latest_value.series AND logged.measured_at <= as_of
ORDER BY logged.measured_at DESC, logged.id DESC
LIMIT 1;
END;
COMMENT ON FUNCTION latest_value IS 'Internal: a subject''s last measurement of a component at a moment.';

CREATE TYPE details AS (statistics jsonb);
