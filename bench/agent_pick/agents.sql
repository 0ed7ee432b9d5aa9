-- Popularity is skewed: of 1000 agents, each of which uses 8 of the subjects, a few send most of the telemetry.
SELECT setseed(0.2);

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
