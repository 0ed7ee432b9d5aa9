CREATE FUNCTION scores(as_of timestamptz, params jsonb, cut jsonb)
RETURNS TABLE (
    subject text, name text, category text, status text, score float8, details details,
    full_marks float8, weights float8[], samples float8[], own_low float8, own_high float8, subject_id integer
)
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT
    subject,
    name,
    category,
    status,
    coalesce(own_score, full_marks * merit.weighted_mean(component_values, weights)),
    details,
    full_marks,
    weights,
    samples,
    own_low,
    own_high,
    subject_id
FROM assess(as_of, params, cut);
END;
COMMENT ON FUNCTION scores IS 'Internal: each subject''s score, and what bounds it. Only the columns used are computed.';

CREATE FUNCTION unranked_standings(as_of timestamptz, formula_version integer, params jsonb, cut jsonb)
RETURNS SETOF standing
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT
    CASE WHEN status = 'ranked' THEN 0::bigint END AS rank,
    subject,
    name,
    category,
    score,
    status,
    formula_version,
    (details).*
FROM scores(as_of, params, cut);
END;
COMMENT ON FUNCTION unranked_standings IS 'Internal: scores under a given formula, for merit.live_standings to rank.';

CREATE FUNCTION standings(as_of timestamptz, formula_version integer, params jsonb, cut jsonb) RETURNS SETOF standing
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT
    CASE
        WHEN status = 'ranked'
            THEN rank() OVER (PARTITION BY category COLLATE "C" ORDER BY merit.rank_key(status, score) DESC NULLS LAST)
    END AS rank,
    scored.*
FROM (
    SELECT subject, name, category, score, status, formula_version, (details).*
    FROM scores(as_of, params, cut)
    OFFSET 0 -- Computes each score once.
) AS scored
ORDER BY category COLLATE "C", rank, subject COLLATE "C";
END;
COMMENT ON FUNCTION standings IS 'Internal: scores and ranks under a given formula.';

CREATE VIEW leaderboard AS
SELECT * FROM merit.live_standings(NULL::standing, statement_timestamp(), NULL);
COMMENT ON VIEW leaderboard IS 'Live, exact scores, in rank order within each category.';

CREATE FUNCTION leaderboard_at(as_of timestamptz) RETURNS SETOF standing
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT * FROM merit.live_standings(NULL::standing, as_of, NULL);
END;
COMMENT ON FUNCTION leaderboard_at IS 'The leaderboard at any moment, under the formula then in force.';

CREATE FUNCTION recompute(as_of timestamptz DEFAULT statement_timestamp()) RETURNS SETOF standing
LANGUAGE sql STABLE
BEGIN ATOMIC
SELECT * FROM merit.evaluate(NULL::standing, 'standings', as_of, cut => '{}');
END;
COMMENT ON FUNCTION recompute IS 'The leaderboard from the logs alone, touching no cache.';
