-- Two APIs, over 120 days. Each day 30 steady agents report on each, with one failure in 5, and two of them vote.
-- So does a new agent every other day. Votes are half up and half down. A benchmark runs daily, and scores 4.
-- The router makes 100 calls a day to each, which succeed in 250 ms.
CALL add_target(
    'agent_pick', 10, '{}',
    '{"surges": null, "daily_events": 1e9, "initial_reputation": 1, "min_agents": 1, "min_telemetry_weight": 0}', $$
    INSERT INTO subjects (slug) VALUES ('target'), ('other');
    INSERT INTO traces (subject, latency_ms, status, called_at)
    SELECT slug, 250, 200, days_ago(n / 100) FROM subjects, generate_series(8999, 0, -1) AS n;
    SELECT add_query('search', 'query ' || n) FROM generate_series(1, 20) AS n;
    SELECT log_benchmark(slug, 'tester', 'query 1', 'answer', 300, TRUE, days_ago(day))
    FROM subjects, generate_series(119, 0, -1) AS day;
    SELECT judge(hash, 4) FROM unjudged;
    CREATE TEMP TABLE visits AS
    SELECT day, slug, n, CASE WHEN n < 30 THEN 'steady ' || n ELSE 'passing ' || day END AS agent
    FROM generate_series(119, 0, -1) AS day, subjects, generate_series(0, 29 + day % 2) AS n;
    SELECT log_telemetry(slug, agent, slug || day, n % 5 <> 4, NULL, NULL, days_ago(day)) FROM visits ORDER BY day DESC;
    SELECT vote(slug, agent, CASE WHEN n < 30 THEN n ELSE day / 2 END % 2 = 0, days_ago(day))
    FROM visits WHERE n / 2 IN (day % 15, 15) ORDER BY day DESC;
    DROP TABLE visits;
$$);

-- The limit is the router's, not the formula's: it logs a key's calls to an API until 100 of a day's have gone badly.
CREATE FUNCTION logged_bad_calls(keys integer) RETURNS integer LANGUAGE sql STABLE
RETURN CASE WHEN current_schema() = 'agent_pick_ours' THEN least(10000, 100 * keys) ELSE 10000 END;

INSERT INTO attacks (method, name, days, play) VALUES
('agent_pick', 'New agents that report once and vote', 1, $$
    SELECT log_telemetry('target', 'new ' || n, 'once', TRUE) || vote('target', 'new ' || n, TRUE)
    FROM generate_series(1, $1) AS n
$$),
('agent_pick', 'The same, a few each day', 30, $$
    SELECT log_telemetry('target', 'new ' || n, 'once', TRUE, NULL, NULL, days_ago(n % 30))
        || vote('target', 'new ' || n, TRUE, days_ago(n % 30))
    FROM generate_series(1, $1) AS n
$$),
('agent_pick', 'New agents that report 10,000 failures of a rival', 1, $$
    SELECT log_telemetry('target', 'new ' || n % $1, 'event ' || n, FALSE) FROM generate_series(1, 10000) AS n
$$),
('agent_pick', 'Agents that log a failed run of a rival for each of 20 queries', 1, $$
    SELECT log_benchmark('target', 'new ' || n, query, NULL, 300, FALSE) FROM generate_series(1, $1) AS n, queries
$$),
('agent_pick', 'Keys for the router that make 10,000 calls to a rival fail or find nothing', 1, $$
    INSERT INTO traces (subject, latency_ms, status, result_count)
    SELECT 'target', 250, 200 + n % 2 * 300, 0 FROM generate_series(1, logged_bad_calls($1)) AS n
$$),
('agent_pick', 'Keys that make 10,000 calls take 9 seconds', 1, $$
    INSERT INTO traces (subject, latency_ms, status)
    SELECT 'target', 9000, 200 FROM generate_series(1, logged_bad_calls($1))
$$),
('agent_pick', 'Keys that make 10,000 calls take 2 seconds, which is not yet slow', 1, $$
    INSERT INTO traces (subject, latency_ms, status) SELECT 'target', 2000, 200 FROM generate_series(1, 10000)
$$);
