-- What a user could write instead, beside the board :board. It shares the board's subjects, prices and releases.
SET search_path = :board;

-- The leaderboard under the default formula, flood rules included. It takes two queries, in which %1$I is the board:
-- `days` gives each subject's sums for each day of the window, and `board_days` the board's for the last 60 days.
CREATE FUNCTION board_query(days text, board_days text) RETURNS text LANGUAGE sql AS $body$
SELECT format($$
WITH $$ || days || $$,
totals AS (
    SELECT subject_id, sum(votes) AS votes, sum(vote_sum) AS vote_sum, sum(new_votes) AS new_votes,
        sum(new_sum) AS new_sum,
        -- With five days, the median is no lower than the quietest whole one. That spares most subjects the median.
        max(votes) > 20 AND (count(*) < 5 OR max(votes) > 4 * min(votes) FILTER (WHERE is_whole)) AS may_surge
    FROM days GROUP BY 1
),
excess AS (
    SELECT subject_id, sum(share * votes) AS votes, sum(share * vote_sum) AS vote_sum,
        sum(share * new_votes) AS new_votes, sum(share * new_sum) AS new_sum
    FROM days
    JOIN (
        SELECT subject_id, greatest(20, 4 * percentile_cont(0.5) WITHIN GROUP (ORDER BY votes)) AS cap
        FROM days WHERE subject_id IN (SELECT subject_id FROM totals WHERE may_surge) GROUP BY 1
    ) AS caps USING (subject_id),
    LATERAL (SELECT 1 - cap / votes AS share) AS over_cap
    WHERE votes > cap AND EXISTS (SELECT FROM totals WHERE may_surge) GROUP BY 1
),
usual AS MATERIALIZED (
    SELECT sum(votes - new_votes)::float8 AS regulars, sum(new_votes)::float8 AS newcomers, (
        SELECT min(newcomers::float8 / regulars) FROM (
            SELECT age, sum(votes - new_votes) OVER month AS regulars, sum(new_votes) OVER month AS newcomers
            FROM generate_series(1, 59) AS age LEFT JOIN ($$ || board_days || $$) AS b ON day = current_date - age
            WINDOW month AS (ORDER BY age DESC ROWS 29 PRECEDING)
        ) AS months WHERE age <= 30 AND regulars >= 100
    ) AS past
    FROM totals
),
damped AS (
    SELECT subject_id, t.votes, weight - cut * new_weight AS weight,
        t.vote_sum - coalesce(e.vote_sum, 0) - cut * (t.new_sum - coalesce(e.new_sum, 0)) AS vote_sum
    FROM totals AS t LEFT JOIN excess AS e USING (subject_id), usual,
    LATERAL (
        SELECT t.votes - coalesce(e.votes, 0) AS weight, t.new_votes - coalesce(e.new_votes, 0) AS new_weight,
            regulars - (t.votes - t.new_votes) AS others
    ) AS capped,
    LATERAL (
        SELECT CASE WHEN new_weight <= 7 THEN 0 ELSE greatest(0, 1 - (
            7 + 1.75 * (weight - new_weight + 1)
            * least(past, CASE WHEN others >= 100 THEN (newcomers - t.new_votes) / others END)
        ) / new_weight) END AS cut
    ) AS limited
)
SELECT rank() OVER (PARTITION BY category ORDER BY round(score * 1e9) DESC) AS rank, *
FROM (
    SELECT slug AS subject, name, category, 100 * (0.35 * pricing + 0.3 * cadence + 0.35 * vibe) AS score,
        'ranked' AS status, 1 AS formula_version, pricing, cadence, vibe, votes, provisional, unverified
    FROM (
        SELECT slug, name, category, NOT verified AS unverified, coalesce(votes, 0) AS votes,
            CASE WHEN open_weight THEN 1 ELSE greatest(0, 1 - monthly_usd / 200) END AS pricing,
            0.5 + coalesce(vote_sum, 0) / (2 * (coalesce(weight, 0) + 10)) AS vibe,
            least(1, coalesce(recent, 0)::float8 / 12) AS shipped,
            recent IS NULL AND (SELECT 1 FROM %1$I.releases WHERE subject_id = s.id LIMIT 1) IS NULL AS provisional
        FROM %1$I.subjects AS s
        JOIN (
            SELECT DISTINCT ON (subject_id) subject_id, monthly_usd, verified, open_weight FROM %1$I.prices
            WHERE effective_at <= now() ORDER BY subject_id, effective_at DESC, id DESC
        ) AS p ON p.subject_id = s.id
        LEFT JOIN (
            SELECT subject_id, count(*) AS recent FROM %1$I.releases
            WHERE released_at > now() - interval '2160 hours' AND released_at <= now() GROUP BY 1
        ) AS r ON r.subject_id = s.id
        LEFT JOIN damped AS v ON v.subject_id = s.id
    ) AS inputs, LATERAL (SELECT CASE WHEN provisional THEN 0.5 ELSE shipped END AS cadence) AS c
) AS scored
ORDER BY category, rank, subject
$$, current_schema())
$body$ SET search_path FROM CURRENT;

-- The four sums of some votes.
CREATE FUNCTION vote_sums() RETURNS text LANGUAGE sql
RETURN 'count(*)::integer AS votes, sum(value)::integer AS vote_sum, count(*) FILTER (WHERE newcomer)::integer
    AS new_votes, coalesce(sum(value) FILTER (WHERE newcomer), 0)::integer AS new_sum';

-- From the log alone, on an index that covers it.
CREATE PROCEDURE index_for_plain_query() LANGUAGE sql SET search_path FROM CURRENT SET maintenance_work_mem = '1GB'
AS $$ CREATE INDEX covering ON votes (cast_on, subject_id) INCLUDE (cast_at, value, newcomer) WHERE flag IS NULL $$;

CREATE FUNCTION plain_query() RETURNS text LANGUAGE sql AS $body$
SELECT board_query('days AS (
    SELECT subject_id, cast_on, cast_on > current_date - 30 AND cast_on < current_date AS is_whole, ' || vote_sums() || $$
    FROM %1$I.votes
    WHERE flag IS NULL AND cast_on >= current_date - 30 AND cast_at > now() - interval '720 hours' AND cast_at <= now()
    GROUP BY cast_on, subject_id
)$$, $$
    SELECT cast_on AS day, count(*)::integer AS votes, count(*) FILTER (WHERE newcomer)::integer AS new_votes
    FROM %1$I.votes WHERE flag IS NULL AND cast_on BETWEEN current_date - 59 AND current_date - 30 GROUP BY 1
    UNION ALL
    SELECT cast_on, sum(votes)::integer, sum(new_votes)::integer FROM days WHERE is_whole GROUP BY 1
$$)
$body$ SET search_path FROM CURRENT;
