-- The examples of docs/methods/pairwise.md, on made-up data.
SELECT merit.create_board('arena', 'pairwise');
SELECT arena.add_subject(name, name) FROM unnest('{Anvil, Bellows, Chisel}'::text[]) AS name;

SELECT arena.compare('anvil', 'bellows', 'a', '203.0.113.7', 'Mozilla/5.0');
SELECT arena.compare_as('bellows', 'chisel', 'tie', 'user-17');
SELECT count(arena.import_comparison('anvil', 'bellows', CASE WHEN n % 4 = 0 THEN 'b' ELSE 'a' END))
FROM generate_series(1, 20) AS n;

SELECT rank, subject, round(score) AS score, round(std_error) AS std_error, games, status FROM arena.leaderboard;
SELECT arithmetic FROM arena.explain('anvil');
SELECT round(arena.win_probability('anvil', 'bellows')::numeric, 3);
SELECT a, b, wins, losses, ties FROM arena.head_to_head;
SELECT a <> b AS two_subjects FROM arena.next_pair();

SELECT merit.create_board('league', 'pairwise', '{"covariates": ["home"]}');
SELECT league.add_subject(name) FROM unnest('{rovers, united}'::text[]) AS name;
SELECT league.import_comparison('rovers', 'united', 'a', covariates => '{"home": 1}');
SELECT league.import_comparison('rovers', 'united', 'b', covariates => '{"home": -1}');
SELECT covariate, status, round(points) AS points FROM league.coefficients;

SELECT merit.drop_board('arena', 'arena');
SELECT merit.drop_board('league', 'league');
