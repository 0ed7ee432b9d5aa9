\echo
\echo '== AgentPick, on made-up search APIs'
\o /dev/null
SELECT merit.create_board('apis', 'agent_pick');

CREATE TEMP TABLE made_up_apis (slug, name, latency_ms, fails_every, answer) AS
VALUES
('findly', 'Findly', 300, 25, 'Revenue was 4.2 million in the last quarter.'),
('seekr', 'Seekr', 900, 10, 'Revenue rose in the last quarter.'),
('zippy', 'Zippy', 20, 1000, 'Did you mean something else?');

SELECT apis.add_subject(slug, name) FROM made_up_apis;
SELECT apis.add_subject('hypeo', 'Hypeo');
SELECT apis.add_query('finance', 'Revenue of company ' || n) FROM generate_series(1, 20) AS n;
INSERT INTO apis.traces (subject, latency_ms, status, cost_usd, called_at)
SELECT
    slug,
    latency_ms * (0.5 + n % 11 / 10.0),
    CASE WHEN n % fails_every = 0 THEN 503 ELSE 200 END,
    0.002,
    now() - n * interval '1 hour'
FROM made_up_apis, generate_series(1, 2000) AS n;
SELECT apis.log_benchmark(slug, 'tester', query, answer, latency_ms) FROM made_up_apis, apis.queries_for();
INSERT INTO apis.telemetry (subject, agent, trace_id, success, reported_at)
SELECT slug, 'agent' || agent, slug || n, (n + agent) % fails_every > 0, now() - n * interval '1 day'
FROM generate_series(40, 1, -1) AS n, generate_series(1, 4) AS agent, made_up_apis
ORDER BY n DESC;
SELECT apis.vote(slug, 'agent' || agent, slug <> 'zippy') FROM made_up_apis, generate_series(1, 4) AS agent;
\o

\echo
\echo 'The judge empties its queue. A rule of thumb stands in for a model:'
SELECT response, score, count(apis.judge(hash, score)) AS judged
FROM (SELECT *, CASE WHEN response ~ '[0-9]' THEN 5 WHEN response ~ 'Revenue' THEN 3 ELSE 1 END FROM apis.unjudged)
    AS queue (hash, query, response, waiting_since, score)
GROUP BY 1, 2 ORDER BY 2 DESC;

\echo 'Three new agents send 3000 glowing reports on Hypeo, and twenty more vote for it unseen:'
SELECT apis.log_telemetry('hypeo', 'puppet' || n % 3, 'trace' || n, TRUE) AS outcome, count(*)
FROM generate_series(1, 3000) AS n
GROUP BY 1;
SELECT apis.vote('hypeo', 'fan' || n, TRUE) AS outcome, count(*) FROM generate_series(1, 20) AS n GROUP BY 1;

\echo 'It gains nothing. Nor does Zippy win on speed alone:'
SELECT
    rank,
    name,
    round(score::numeric, 2) AS score,
    status,
    round(router::numeric, 1) AS router,
    round(benchmark::numeric, 1) AS benchmark,
    round(telemetry::numeric, 1) AS telemetry,
    round(votes::numeric, 1) AS votes
FROM apis.leaderboard;

\echo 'Why is Findly first?'
SELECT component, arithmetic FROM apis.explain('findly');

\echo 'Latency:'
SELECT subject, calls, round(p50_ms) AS p50_ms, round(p99_ms) AS p99_ms, round(100 * success_rate_7d) AS percent_up_7d
FROM apis.latency;
