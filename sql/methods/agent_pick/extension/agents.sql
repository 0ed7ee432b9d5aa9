CREATE FUNCTION merit.admit_agent() RETURNS trigger
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_admit_agent';
COMMENT ON FUNCTION merit.admit_agent IS 'Internal: numbers an agent, once.';

CREATE FUNCTION merit.admit_telemetry() RETURNS trigger
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_admit_telemetry';
COMMENT ON FUNCTION merit.admit_telemetry IS 'Internal: de-duplicates a new event, and gives it its reputation.';

CREATE FUNCTION merit.admit_proven_vote() RETURNS trigger
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_admit_proven_vote';
COMMENT ON FUNCTION merit.admit_proven_vote IS 'Internal: drops repeats, and flags a vote without usage.';

CREATE FUNCTION merit.log_telemetry(
    log regclass, subject text, agent text, trace_id text, success boolean, task text, latency_ms float8,
    reported_at timestamptz
) RETURNS text
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_log_telemetry';
COMMENT ON FUNCTION merit.log_telemetry IS 'Internal: the body of a board''s log_telemetry.';

CREATE FUNCTION merit.proven_vote(log regclass, subject text, agent text, up boolean, cast_at timestamptz) RETURNS text
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_proven_vote';
COMMENT ON FUNCTION merit.proven_vote IS 'Internal: the body of a board''s vote by an agent.';

CREATE FUNCTION merit.capped_telemetry(facts regclass, since timestamptz, until timestamptz, daily_cap float8)
RETURNS TABLE (
    subject_id integer, agents float8, weight float8, successful_weight float8, squared_weight float8,
    weight_by_successful float8, squared_successful float8
)
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED ROWS 200 AS 'MODULE_PATHNAME', 'merit_capped_telemetry';
COMMENT ON FUNCTION merit.capped_telemetry IS
'Internal: cached telemetry over (since, until], with each agent''s day on a subject capped.';

CREATE FUNCTION merit.cut_telemetry(facts regclass, since timestamptz, until timestamptz, daily_cap float8, cut jsonb)
RETURNS TABLE (
    subject_id integer, agents float8, weight float8, successful_weight float8, squared_weight float8,
    weight_by_successful float8, squared_successful float8
)
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED ROWS 200 AS 'MODULE_PATHNAME', 'merit_cut_telemetry';
COMMENT ON FUNCTION merit.cut_telemetry IS 'Internal: capped_telemetry for a publication''s cut, from the log alone.';

CREATE FUNCTION merit.fading_votes(log regclass, since timestamptz, until timestamptz, last_id bigint)
RETURNS TABLE (subject_id integer, weight float8, net_weight float8)
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED ROWS 200 AS 'MODULE_PATHNAME', 'merit_fading_votes';
COMMENT ON FUNCTION merit.fading_votes(regclass, timestamptz, timestamptz, bigint) IS
'Internal: each agent''s latest unflagged vote in (since, until], weighing 1 at until and 0 at since.';

CREATE FUNCTION merit.fading_votes(
    log regclass, since timestamptz, until timestamptz, last_id bigint, void_ids int8multirange
) RETURNS TABLE (subject_id integer, weight float8, net_weight float8)
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED ROWS 200 AS 'MODULE_PATHNAME', 'merit_fading_votes';
COMMENT ON FUNCTION merit.fading_votes(regclass, timestamptz, timestamptz, bigint, int8multirange) IS
'Internal: fading_votes, without those that are retracted.';

CREATE FUNCTION merit.reputation(params jsonb, active_days bigint, votes bigint, unflagged_votes bigint) RETURNS float8
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_reputation';
COMMENT ON FUNCTION merit.reputation IS 'Internal: the reputation that a formula gives to an agent''s record.';
