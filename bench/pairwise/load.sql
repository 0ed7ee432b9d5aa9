-- A board :board of :size made-up comparisons among :subjects subjects, over two years. They are results, or with
-- :voted the votes of 50,000 accounts, among which 1,500 in a row are a flood on the first subject.
-- No window cuts through them, so whole hours change no read, and spare the set-up a bucket for every minute.
\i bench/fill.sql
SELECT merit.create_board(:'board', 'pairwise', '{"prior_games": 0}');
INSERT INTO :board.subjects (slug) SELECT 'model' || n FROM generate_series(1, :subjects) AS n;
SELECT setseed(0.5);

CALL fill(
    :'board' || '.comparisons',
    'id, a, b, winner, compared_at, recorded_at, live, a_id, b_id, compared_on, visitor, newcomer',
    format($$
        SELECT
            id, 'model' || a_id, 'model' || b_id,
            CASE
                WHEN random() < 0.25 THEN 'tie'
                WHEN random() < merit.win_chance(500.0 * (a_id - b_id) / %1$s) THEN 'a'
                ELSE 'b'
            END,
            compared_at, now(), FALSE, a_id, b_id, CASE WHEN %3$L THEN (compared_at AT TIME ZONE 'UTC')::date END,
            CASE WHEN %3$L THEN decode(md5((id %% 50000)::text), 'hex') END, CASE WHEN %3$L THEN random() < 0.2 END
        FROM (
            SELECT id, 1 + first AS a_id, 1 + (first + 1 + floor(random() * (%1$s - 1))::integer) %% %1$s AS b_id
            FROM (
                SELECT
                    id,
                    CASE WHEN %3$L AND id - %2$s / 2 BETWEEN 1 AND 1500 THEN 0 ELSE floor(random() * %1$s)::integer END
                FROM generate_series(1, %2$s) AS id
            ) AS one (id, first)
        ) AS drawn
        CROSS JOIN LATERAL (
            SELECT date_trunc('hour', now() - interval '17520 hours' * (1 - id::float8 / %2$s))
        ) AS aged (compared_at)
    $$, :subjects, :size, :'voted')
);
DROP PROCEDURE fill;
SELECT :board.rebuild();
VACUUM ANALYZE :board.comparisons, :board.subjects, :board.cache_buckets;
