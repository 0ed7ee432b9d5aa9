\echo
\echo '== The Agent Index, on made-up coding agents'
\o /dev/null
SELECT merit.create_board('agents', 'agent_index');

CREATE TEMP TABLE made_up (slug, name, monthly_usd, releases, fans, critics) AS
VALUES
('anvil', 'Anvil', 20, 6, 30, 10),
('bramble', 'Bramble', 0, 2, 12, 14),
('cinder', 'Cinder', 100, 14, 55, 5),
('dory', 'Dory', 10, 0, 3, 0),
('ember', 'Ember', NULL, 9, 8, 2);

SELECT agents.add_subject(slug, name) FROM made_up;
SELECT agents.set_price(slug, monthly_usd, verified => TRUE) FROM made_up WHERE monthly_usd IS NOT NULL;
SELECT agents.log_release(slug, 'v1.' || n, now() - n * interval '6 days')
FROM made_up, generate_series(1, releases) AS n;
SELECT agents.import_vote(slug, CASE WHEN n <= fans THEN 1 ELSE -1 END, slug || n, now() - n * interval '9 hours')
FROM made_up, generate_series(1, fans + critics) AS n;
SELECT agents.import_vote('anvil', 'same', 'undecided' || n, now() - interval '1 day') FROM generate_series(1, 10) AS n;
\o

\echo
\echo 'A visitor votes, and tries again:'
SELECT attempt, agents.vote('cinder', 'better', '203.0.113.7', 'Mozilla/5.0') AS outcome
FROM generate_series(1, 2) AS attempt;

\echo 'A script votes 25 times for Bramble from one address, with a new user agent each time:'
SELECT agents.vote('bramble', 'better', '198.51.100.9', 'script/' || n) AS outcome, count(*)
FROM generate_series(1, 25) AS n
GROUP BY 1 ORDER BY 1;

\echo 'One account casts ten votes in ten seconds, five on each side of midnight:'
\o /dev/null
SELECT agents.import_vote(slug, 'worse', 'hasty', date_trunc('day', now(), 'UTC') + make_interval(0, 0, 0, -3, 0, 0, s))
FROM (
    SELECT slug, row_number() OVER (ORDER BY side, slug) - 6 AS s FROM made_up, generate_series(1, 2) AS side
) AS burst;
\o
SELECT subject, cast_at, flag FROM agents.votes WHERE visitor = agents.visitor_hash('hasty') ORDER BY id;

\echo 'Even the owner cannot clear a flag:'
\set ON_ERROR_STOP off
UPDATE agents.votes SET flag = NULL;
\set ON_ERROR_STOP on

\echo
\echo 'The leaderboard:'
SELECT rank, name, round(score::numeric, 2) AS score, status, votes, provisional FROM agents.leaderboard;

\echo 'Why is Anvil where it is?'
SELECT component, arithmetic FROM agents.explain('anvil');
