CREATE FUNCTION merit.admit_trace() RETURNS trigger
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_admit_trace';
COMMENT ON FUNCTION merit.admit_trace IS 'Internal: checks a new trace, and lets a trace_id be logged once.';

CREATE FUNCTION merit.log_trace(
    log regclass, subject text, latency_ms float8, status integer, result_count integer, quality float8,
    cost_usd float8, called_at timestamptz, trace_id text
) RETURNS text
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_log_trace';
COMMENT ON FUNCTION merit.log_trace IS 'Internal: the body of a board''s log_trace.';

CREATE FUNCTION merit.log_live_trace(
    log regclass, subject text, latency_ms float8, status integer, result_count integer, cost_usd float8
) RETURNS text
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_log_live_trace';
COMMENT ON FUNCTION merit.log_live_trace IS 'Internal: the body of a board''s log_live_trace.';
