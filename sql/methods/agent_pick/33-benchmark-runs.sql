CREATE TABLE benchmark_runs (
    id bigint PRIMARY KEY,
    subject text COLLATE "C" NOT NULL,
    agent text COLLATE "C" NOT NULL,
    query text COLLATE "C" NOT NULL,
    latency_ms float8 NOT NULL,
    success boolean NOT NULL DEFAULT TRUE,
    ran_at timestamptz NOT NULL,
    recorded_at timestamptz NOT NULL,
    subject_id integer NOT NULL,
    agent_id integer NOT NULL,
    query_id integer NOT NULL,
    ran_on date NOT NULL,
    hash text COLLATE "C" NOT NULL,
    response text,
    CONSTRAINT benchmark_runs_once UNIQUE (agent_id, subject_id, ran_on, query_id)
);
CREATE INDEX benchmark_runs_by_time ON benchmark_runs (ran_at);
CREATE INDEX benchmark_runs_by_hash ON benchmark_runs (hash);
COMMENT ON TABLE benchmark_runs IS 'The log of benchmark runs, with their responses.';
COMMENT ON COLUMN benchmark_runs.hash IS 'The SHA-256 of the query, a zero byte and the response, in UTF-8.';
COMMENT ON COLUMN benchmark_runs.ran_on IS 'The UTC day of ran_at.';

CREATE VIEW run_facts AS
SELECT id, ran_at AS at, subject_id::bigint AS key, 1::float8 AS runs, success::integer::float8 AS successes
FROM benchmark_runs;
COMMENT ON VIEW run_facts IS 'Internal: what the cache of runs sums.';

SELECT merit.make_log('benchmark_runs', event_time => 'ran_at', judge => 'merit.judge_run', caches => '{run_facts}');

CREATE FUNCTION log_benchmark(
    subject text, agent text, query text, response text, latency_ms float8, success boolean DEFAULT TRUE
) RETURNS text
LANGUAGE sql
RETURN merit.log_benchmark('benchmark_runs', subject, agent, query, response, latency_ms, success, NULL);
COMMENT ON FUNCTION log_benchmark(text, text, text, text, float8, boolean) IS
'Logs a run, once per subject, agent, query and day, and returns the hash of the logged query and response.';

CREATE FUNCTION log_benchmark(
    subject text, agent text, query text, response text, latency_ms float8, success boolean, ran_at timestamptz
) RETURNS text
LANGUAGE sql
RETURN merit.log_benchmark('benchmark_runs', subject, agent, query, response, latency_ms, success, ran_at);
COMMENT ON FUNCTION log_benchmark(text, text, text, text, float8, boolean, timestamptz) IS 'Logs an earlier run.';

INSERT INTO access (level, privilege, object)
VALUES ('submit', 'EXECUTE', 'log_benchmark(text, text, text, text, double precision, boolean)');
