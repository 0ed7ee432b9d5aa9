CREATE VIEW trace_facts AS
SELECT
    id,
    called_at AS at,
    subject_id::bigint AS key,
    1::float8 AS calls,
    CASE WHEN success THEN 1::float8 ELSE 0 END AS successes,
    CASE WHEN success THEN latency_ms ELSE 0 END AS latency_sum,
    CASE WHEN success THEN quality ELSE 0 END AS quality_sum
FROM (
    SELECT id, called_at, subject_id, latency_ms, quality, status BETWEEN 200 AND 399 AS success FROM traces
) AS trace;
COMMENT ON VIEW trace_facts IS 'Internal: what the cache of traces sums.';

SELECT merit.make_log('traces', event_time => 'called_at', admit => 'merit.admit_trace', caches => '{trace_facts}');

CREATE FUNCTION log_trace(
    subject text,
    latency_ms float8,
    status integer,
    result_count integer DEFAULT NULL,
    quality float8 DEFAULT NULL,
    cost_usd float8 DEFAULT NULL,
    called_at timestamptz DEFAULT NULL,
    trace_id text DEFAULT NULL
) RETURNS text
LANGUAGE sql
RETURN merit.log_trace('traces', subject, latency_ms, status, result_count, quality, cost_usd, called_at, trace_id);
COMMENT ON FUNCTION log_trace IS 'Logs a call. Returns counted, or duplicate for a trace_id that was seen before.';

CREATE FUNCTION log_live_trace(
    subject text, latency_ms float8, status integer, result_count integer DEFAULT NULL, cost_usd float8 DEFAULT NULL
) RETURNS text
LANGUAGE sql
RETURN merit.log_live_trace('traces', subject, latency_ms, status, result_count, cost_usd);
COMMENT ON FUNCTION log_live_trace IS 'Logs a call that has just ended, at server time. Returns counted.';

INSERT INTO access (level, privilege, object)
VALUES ('route', 'EXECUTE', 'log_live_trace(text, double precision, integer, integer, double precision)');
