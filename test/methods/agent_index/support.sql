-- Each vote in the window of board b, with the weight that the default rules give it.
CREATE FUNCTION plain_weights(as_of timestamptz) RETURNS TABLE (subject text, day date, value smallint, weight float8)
LANGUAGE sql AS $$
WITH counted AS (
    SELECT subject, value, newcomer, cast_at, (cast_at AT TIME ZONE 'UTC')::date AS day FROM b.public_votes
    WHERE flag IS NULL AND cast_at > as_of - interval '1500 hours' AND cast_at <= as_of
        AND NOT EXISTS (SELECT FROM b.corrections WHERE kind = 'retract' AND log = 'votes' AND public_votes.id <@ row_ids)
), recent AS (
    SELECT *, count(*) OVER (PARTITION BY subject, day) AS that_day
    FROM counted WHERE cast_at > as_of - interval '720 hours'
), caps AS (
    SELECT subject, greatest(20, 4 * percentile_cont(0.5) WITHIN GROUP (ORDER BY that_day)) AS cap
    FROM (SELECT DISTINCT subject, day, that_day FROM recent) AS days GROUP BY subject
), board_days AS (
    SELECT day, count(*) FILTER (WHERE newcomer) AS newcomers, count(*) FILTER (WHERE NOT newcomer) AS regulars
    FROM counted GROUP BY day
), ratios AS (
    SELECT sum(newcomers) / sum(regulars) AS ratio
    FROM generate_series(1, 30) AS ago
    JOIN board_days ON (as_of AT TIME ZONE 'UTC')::date - ago - day BETWEEN 0 AND 29
    GROUP BY ago HAVING sum(regulars) >= 100
), capped AS (
    SELECT recent.*, day_weight,
        coalesce(sum(day_weight) FILTER (WHERE NOT newcomer) OVER own, 0) AS regulars,
        sum(day_weight) FILTER (WHERE newcomer) OVER own AS newcomers,
        count(*) FILTER (WHERE NOT newcomer) OVER () - count(*) FILTER (WHERE NOT newcomer) OVER own AS other_regulars,
        count(*) FILTER (WHERE newcomer) OVER () - count(*) FILTER (WHERE newcomer) OVER own AS other_newcomers
    FROM recent JOIN caps USING (subject), least(1, cap / that_day) AS day_weight
    WINDOW own AS (PARTITION BY subject)
)
SELECT subject, day, value,
    day_weight * CASE WHEN newcomer THEN least(1, (7 + 1.75 * (regulars + 1) * usual) / newcomers) ELSE 1 END
FROM capped, least(
    (SELECT min(ratio) FROM ratios), CASE WHEN other_regulars >= 100 THEN other_newcomers::float8 / other_regulars END
) AS usual
$$ SET enable_nestloop = off SET jit = off;

-- The Agent Index of board b under its default formula, with no help from merit.
CREATE FUNCTION plain_index(as_of timestamptz) RETURNS TABLE (rank bigint, subject text, score numeric, votes bigint)
LANGUAGE sql AS $$
WITH voted AS (
    SELECT subject, count(*) AS n, sum(weight)::numeric AS weight, sum(weight * value)::numeric AS total
    FROM plain_weights(as_of)
    GROUP BY subject
), shipped AS (
    SELECT subject, count(*) FILTER (WHERE released_at > as_of - interval '2160 hours') AS n FROM b.releases
    WHERE released_at <= as_of
    GROUP BY subject
), priced AS (
    SELECT DISTINCT ON (subject) subject, monthly_usd::numeric FROM b.prices
    WHERE effective_at <= as_of
    ORDER BY subject, effective_at DESC, id DESC
), scored AS (
    SELECT subject, coalesce(voted.n, 0) AS votes, round(
        35 * greatest(0, 1 - monthly_usd / 200) + 30 * CASE WHEN shipped.n IS NULL THEN 0.5 ELSE least(1, shipped.n / 12.0) END
        + 35 * (0.5 + coalesce(total / (2.0 * (voted.weight + 10)), 0)), 9) AS score
    FROM priced LEFT JOIN voted USING (subject) LEFT JOIN shipped USING (subject)
)
SELECT rank() OVER (ORDER BY score DESC), subject, score, votes FROM scored
$$;

-- How many of the moments see the cache, the log, a subject scored alone and plain SQL disagree.
CREATE FUNCTION disagreements(moments timestamptz[]) RETURNS bigint LANGUAGE sql AS $$
SELECT count(*)
FROM unnest(moments) AS as_of
WHERE ARRAY(SELECT b.leaderboard_at(as_of)) IS DISTINCT FROM ARRAY(SELECT b.recompute(as_of))
    OR EXISTS (
        SELECT FROM (SELECT * FROM b.leaderboard_at(as_of) WHERE status = 'ranked') AS ours
        FULL JOIN plain_index(as_of) AS plain USING (subject)
        WHERE (ours.rank = plain.rank AND ours.votes = plain.votes AND abs(ours.score - plain.score) < 1e-9) IS NOT TRUE
    )
    OR EXISTS (
        SELECT FROM (SELECT * FROM b.recompute(as_of) ORDER BY votes DESC, subject ASC LIMIT 20) AS whole
        LEFT JOIN merit.evaluate(NULL::b.standing, 'lone_standing', as_of, params => b.params_about(whole.subject, as_of))
            AS lone ON TRUE
        WHERE (lone.votes = whole.votes AND lone.vibe = whole.vibe) IS NOT TRUE
    )
$$ SET jit = off;
