-- What a user could write instead, beside the board :board. It shares the board's subjects, prices and releases.
SET search_path = :board;

CREATE TABLE rollups (
    seconds integer, starts_at timestamptz, subject_id integer, votes integer NOT NULL, vote_sum integer NOT NULL,
    PRIMARY KEY (seconds, starts_at, subject_id)
) WITH (fillfactor = 80);

INSERT INTO rollups
SELECT 3600, date_bin('1 hour', cast_at, '2000-01-01 UTC'), subject_id, count(*), sum(value)
FROM votes WHERE flag IS NULL GROUP BY 2, 3 ORDER BY 2, 3;

INSERT INTO rollups
SELECT 86400, date_bin('24 hours', starts_at, '2000-01-01 UTC'), subject_id, sum(votes), sum(vote_sum)
FROM rollups GROUP BY 2, 3 ORDER BY 2, 3;
VACUUM ANALYZE rollups;

-- The leaderboard around a subquery that gives each subject's votes and vote_sum.
CREATE FUNCTION board_query(as_of text, vote_sums text) RETURNS text LANGUAGE sql AS $body$
SELECT format($$
SELECT rank() OVER (PARTITION BY category ORDER BY round(score * 1e9) DESC) AS rank, *
FROM (
    SELECT slug AS subject, name, category, 100 * (0.35 * pricing + 0.3 * cadence + 0.35 * vibe) AS score,
        'ranked' AS status, 1 AS formula_version, pricing, cadence, vibe, votes, provisional, unverified
    FROM (
        SELECT slug, name, category, NOT verified AS unverified, coalesce(votes, 0) AS votes,
            CASE WHEN open_weight THEN 1 ELSE greatest(0, 1 - monthly_usd / 200) END AS pricing,
            0.5 + coalesce(vote_sum, 0)::float8 / (2 * (coalesce(votes, 0) + 10)) AS vibe,
            least(1, coalesce(recent, 0)::float8 / 12) AS shipped,
            recent IS NULL AND (SELECT 1 FROM %1$I.releases WHERE subject_id = s.id LIMIT 1) IS NULL AS provisional
        FROM %1$I.subjects AS s
        JOIN (
            SELECT DISTINCT ON (subject_id) subject_id, monthly_usd, verified, open_weight FROM %1$I.prices
            WHERE effective_at <= %2$s ORDER BY subject_id, effective_at DESC, id DESC
        ) AS p ON p.subject_id = s.id
        LEFT JOIN (
            SELECT subject_id, count(*) AS recent FROM %1$I.releases
            WHERE released_at > %2$s - interval '2160 hours' AND released_at <= %2$s GROUP BY 1
        ) AS r ON r.subject_id = s.id
        LEFT JOIN %3$s AS v ON v.subject_id = s.id
    ) AS inputs, LATERAL (SELECT CASE WHEN provisional THEN 0.5 ELSE shipped END AS cadence) AS c
) AS scored
ORDER BY category, rank, subject
$$, current_schema(), as_of, format(vote_sums, current_schema(), as_of))
$body$ SET search_path FROM CURRENT;

-- Trusts that no vote lies ahead of now, which spares it the upper edge.
CREATE FUNCTION rollup_query(votes text) RETURNS text LANGUAGE sql AS $body$
SELECT board_query('now()', replace($$(
    SELECT subject_id, sum(votes) AS votes, sum(vote_sum) AS vote_sum
    FROM (
        SELECT subject_id, votes, vote_sum FROM %1$I.rollups
        WHERE seconds = 86400 AND starts_at > %2$s - interval '720 hours' AND starts_at <= %2$s
        UNION ALL
        SELECT subject_id, votes, vote_sum FROM %1$I.rollups
        WHERE seconds = 3600 AND starts_at > %2$s - interval '720 hours'
            AND starts_at < date_bin('24 hours', %2$s - interval '696 hours', '2000-01-01 UTC')
        UNION ALL
        SELECT subject_id, 1, value::integer FROM %1$I.VOTES
        WHERE flag IS NULL AND cast_at > %2$s - interval '720 hours'
            AND cast_at < date_bin('1 hour', %2$s - interval '719 hours', '2000-01-01 UTC')
    ) AS parts GROUP BY 1
)$$, 'VOTES', votes))
$body$ SET search_path FROM CURRENT;

-- On an index by subject and time that covers the value, which beat grouping one scan by time.
CREATE FUNCTION plain_query() RETURNS text LANGUAGE sql AS $body$
SELECT board_query('now()', $$LATERAL (
    SELECT s.id AS subject_id, count(*) AS votes, sum(value) AS vote_sum FROM %1$I.votes
    WHERE subject_id = s.id AND flag IS NULL AND cast_at > %2$s - interval '720 hours' AND cast_at <= %2$s
)$$)
$body$ SET search_path FROM CURRENT;
