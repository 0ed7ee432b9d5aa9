-- Rollup rows by day, hour and minute, beside the board :board, for by_hand.sql's leaderboard.
SET search_path = :board;
SET work_mem = '256MB';

CREATE TABLE rollups (
    seconds integer, starts_at timestamptz, subject_id integer, votes integer NOT NULL, vote_sum integer NOT NULL,
    new_votes integer NOT NULL, new_sum integer NOT NULL,
    PRIMARY KEY (seconds, starts_at, subject_id)
) WITH (fillfactor = 80);

-- Hours and minutes are made only for the days on which the window will open. That saves loading time, and only helps
-- the baseline.
SELECT format(
    $$INSERT INTO rollups SELECT %1$s, date_bin('%1$s s', cast_at, '2000-01-01 UTC'), subject_id, %2$s
    FROM votes WHERE flag IS NULL AND %3$s GROUP BY 2, 3 ORDER BY 2, 3$$,
    seconds, vote_sums(),
    CASE WHEN seconds = 86400 THEN 'TRUE' ELSE 'cast_at >= current_date - 30 AND cast_at < current_date - 28' END
)
FROM unnest(ARRAY[86400, 3600, 60]) AS seconds \gexec

-- The board's totals of past days. A nightly job would add a row, so that live votes do not all wait for one.
CREATE TABLE board_days AS
SELECT starts_at::date AS day, sum(votes)::integer AS votes, sum(new_votes)::integer AS new_votes
FROM rollups WHERE seconds = 86400 AND starts_at < current_date GROUP BY 1;
ALTER TABLE board_days ADD PRIMARY KEY (day);
VACUUM ANALYZE rollups, board_days;

-- Trusts that no vote lies ahead of now, which spares it the upper edge.
CREATE FUNCTION rollup_query(votes text) RETURNS text LANGUAGE sql AS $body$
SELECT board_query(replace($$first_day AS MATERIALIZED (
    SELECT subject_id, FALSE AS is_whole, sum(votes)::integer AS votes, sum(vote_sum)::integer AS vote_sum,
        sum(new_votes)::integer AS new_votes, sum(new_sum)::integer AS new_sum
    FROM (
        SELECT subject_id, votes, vote_sum, new_votes, new_sum FROM %1$I.rollups
        WHERE seconds = 3600 AND starts_at > now() - interval '720 hours'
            AND starts_at < date_bin('24 hours', now() - interval '696 hours', '2000-01-01 UTC')
        UNION ALL
        SELECT subject_id, votes, vote_sum, new_votes, new_sum FROM %1$I.rollups
        WHERE seconds = 60 AND starts_at > now() - interval '720 hours'
            AND starts_at < date_bin('1 hour', now() - interval '719 hours', '2000-01-01 UTC')
        UNION ALL
        SELECT subject_id, 1, value::integer, newcomer::integer, value * newcomer::integer FROM %1$I.VOTES
        WHERE flag IS NULL AND cast_at > now() - interval '720 hours'
            AND cast_at < date_bin('1 minute', now() - interval '719 hours 59 minutes', '2000-01-01 UTC')
    ) AS parts GROUP BY 1
),
days AS NOT MATERIALIZED (
    SELECT subject_id, starts_at < (SELECT current_date::timestamptz) AS is_whole, votes, vote_sum, new_votes, new_sum
    FROM %1$I.rollups WHERE seconds = 86400 AND starts_at > now() - interval '720 hours' AND starts_at <= now()
    UNION ALL
    TABLE first_day
)$$, 'VOTES', votes), 'TABLE %1$I.board_days')
$body$ SET search_path FROM CURRENT;
