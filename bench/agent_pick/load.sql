-- Made-up logs, in time order over 100 days, so that the window's edge cuts through them. Popularity is skewed:
-- of 1000 agents, each of which uses 8 of the subjects, a few send most of the telemetry.
SELECT merit.create_board('pick', 'agent_pick');
INSERT INTO pick.subjects (slug) SELECT 'api' || n FROM generate_series(0, :subjects - 1) AS n;
SELECT count(pick.add_query('domain' || n % 10, 'query ' || n)) FROM generate_series(0, 499) AS n;
SELECT setseed(0.1);

CREATE FUNCTION events(total integer) RETURNS TABLE (n integer, at timestamptz, agent integer, tool integer)
LANGUAGE sql AS $$
SELECT
    n,
    now() - (1 - n::float8 / total) * interval '2400 hours',
    floor(1000 * random() ^ 3)::integer,
    floor(8 * random() ^ 2)::integer
FROM generate_series(1, total) AS n
$$;
CREATE FUNCTION subject_of(agent integer, tool integer) RETURNS text LANGUAGE sql IMMUTABLE
RETURN 'api' || ((agent * 7 + tool * 23) % :subjects)::text;

INSERT INTO pick.traces (subject, latency_ms, status, result_count, cost_usd, called_at)
SELECT
    'api' || floor(:subjects * random() ^ 2)::integer,
    50 + 2000 * random() ^ 3,
    CASE WHEN random() < 0.95 THEN 200 ELSE 503 END,
    n % 20,
    0.001,
    now() - (1 - n::float8 / :traces) * interval '2400 hours'
FROM (SELECT generate_series(1, :traces) AS n) AS numbers;

INSERT INTO pick.telemetry (subject, agent, trace_id, success, task, latency_ms, reported_at)
SELECT subject_of(agent, tool), 'agent' || agent, n, random() < 0.9, 'search', 100, at FROM events(:events);

-- Half of the responses recur.
INSERT INTO pick.benchmark_runs (subject, agent, query, response, latency_ms, success, ran_at)
SELECT
    'api' || n % :subjects,
    'tester' || n / :subjects % 50,
    'query ' || n % 500,
    repeat(md5(CASE WHEN random() < 0.5 THEN n ELSE n % 5000 END::text), 8),
    100,
    random() < 0.95,
    at
FROM events(:runs);
INSERT INTO pick.judgements (hash, score) SELECT hash, 1 + floor(5 * random()) FROM pick.unjudged WHERE random() < 0.97;

INSERT INTO pick.votes (subject, agent, up, cast_at)
SELECT subject_of(voter, tool), 'agent' || voter, random() < 0.7, at
FROM (SELECT *, n % 1000 AS voter FROM events(:votes)) AS cast_by;
