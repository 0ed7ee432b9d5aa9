-- On every board that has caches, a damaged one is an error that rebuild() mends, and never a wrong score.
BEGIN;
SELECT no_plan();
\i test/support/every_board.sql

CREATE FUNCTION survives(board text, damage text) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE
    sound boolean;
BEGIN
    EXECUTE format(damage, board);
    RETURN NEXT refuses(format('SELECT * FROM %I.leaderboard', board), 'XX001', 'cache', format(damage, board));
    EXECUTE format('SELECT %I.rebuild()', board);
    EXECUTE format('SELECT bool_and(ok) FROM %I.verify()', board) INTO sound;
    RETURN NEXT ok(sound, 'rebuild mends that');
END
$$;

SELECT survives(board, damage)
FROM on_each_board('SELECT count(*) FROM @.caches'), unnest(ARRAY[
    'UPDATE %I.cache_buckets SET cells = set_byte(cells, 4, get_byte(cells, 4) # 1)',
    'UPDATE %I.cache_buckets SET cells = substr(cells, 1, 3)',
    $$UPDATE %I.caches SET backlog = '{5}'$$
]) AS damage
WHERE answer <> '0';

SELECT finish();
ROLLBACK;
