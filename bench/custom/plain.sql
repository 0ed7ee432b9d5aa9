-- The same board by hand: one pass over the log for the sums, and one index probe for each latest price.
-- half_life is that of stars, in seconds, or NULL.
CREATE FUNCTION plain_leaderboard(as_of timestamptz, half_life float8)
RETURNS TABLE (rank bigint, subject text, score float8)
LANGUAGE sql STABLE PARALLEL SAFE AS $$
WITH sums AS (
    SELECT subject_id, component, sum(w) AS w, sum(w * w) AS ww, sum(w * value) AS wx
    FROM (
        SELECT
            subject_id, component, value,
            CASE
                WHEN half_life IS NULL OR component <> 'stars' THEN weight
                ELSE weight * exp(date_part('epoch', measured_at - as_of) * (ln(2::float8) / half_life))
            END AS w
        FROM shops.measurements AS m
        WHERE
            measured_at <= as_of AND measured_at > as_of - interval '8760 hours'
            AND (component = 'stars' OR component = 'on_time' AND measured_at > as_of - interval '2160 hours')
            AND NOT EXISTS (SELECT 1 FROM shops.retractions WHERE measurement_id = m.id)
    ) AS standing
    GROUP BY subject_id, component
),

scores AS (
    SELECT
        slug,
        100 * (
            6 * (stars.wx + 7 * 25) / (stars.w + 25) / 10
            + 2 * coalesce((p + zz / (2 * n) - sqrt(zz * (p * (1 - p) / n + zz / (4 * n * n)))) / (1 + zz / n), 0)
            + 2 * coalesce(1 - price.value / 200, 0)
        ) / CASE WHEN price.value IS NULL THEN 8 ELSE 10 END AS score
    FROM shops.subjects
    LEFT JOIN sums AS stars ON stars.subject_id = subjects.id AND stars.component = 'stars'
    LEFT JOIN sums AS on_time ON on_time.subject_id = subjects.id AND on_time.component = 'on_time'
    CROSS JOIN LATERAL (
        SELECT on_time.wx / on_time.w, on_time.w ^ 2 / on_time.ww, 1.959963984540054::float8 ^ 2
    ) AS wilson (p, n, zz)
    LEFT JOIN LATERAL (
        SELECT value FROM shops.measurements AS m
        WHERE
            series = merit.series_key('price', subjects.id) AND measured_at <= as_of
            AND NOT EXISTS (SELECT 1 FROM shops.retractions WHERE measurement_id = m.id)
        ORDER BY measured_at DESC, id DESC
        LIMIT 1
    ) AS price ON TRUE
)

SELECT CASE WHEN score IS NOT NULL THEN rank() OVER (ORDER BY round(score * 1e9) DESC NULLS LAST) END, slug, score
FROM scores ORDER BY 1, 2
$$;

CREATE TABLE plain_measurements (LIKE live.measurements INCLUDING ALL);
ALTER TABLE plain_measurements ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY;
