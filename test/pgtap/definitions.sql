-- A dump holds a board's functions as the server prints them. Made again from that text, they must work the same.
BEGIN;
SELECT no_plan();
\i test/support/every_board.sql

SELECT pg_get_functiondef(pg_proc.oid)
FROM pg_proc INNER JOIN fixtures ON pronamespace = to_regnamespace(board) \gexec

SELECT is(answer, '2', board || ': a revision is still accepted')
FROM on_each_board($$SELECT @.revise_formula($1, 'A test.')$$);
SELECT is_empty(
    $$SELECT path FROM merit.sources WHERE path LIKE '%.sql' AND body ~ '''[^''\n]*[^(]\)\.[a-z]+\(\)'$$,
    'no JSON path calls a method on parentheses, which the server leaves out when it prints the path'
);

SELECT finish();
ROLLBACK;
