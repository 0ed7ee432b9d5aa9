-- What a board of format 1, and so a dump from 0.1.0, names and no later board uses. Each says to upgrade if it is
-- called. src/board/pg/format_1.cpp does the same for a database whose extension is not updated yet.

CREATE FUNCTION merit.judge_vote() RETURNS trigger
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_needs_upgrade';
COMMENT ON FUNCTION merit.judge_vote IS 'Internal: for boards of format 1.';

CREATE FUNCTION merit.judge_release() RETURNS trigger
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_needs_upgrade';
COMMENT ON FUNCTION merit.judge_release IS 'Internal: for boards of format 1.';

CREATE FUNCTION merit.judge_trace() RETURNS trigger
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_needs_upgrade';
COMMENT ON FUNCTION merit.judge_trace IS 'Internal: for boards of format 1.';

CREATE FUNCTION merit.judge_query() RETURNS trigger
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_needs_upgrade';
COMMENT ON FUNCTION merit.judge_query IS 'Internal: for boards of format 1.';

CREATE FUNCTION merit.judge_run() RETURNS trigger
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_needs_upgrade';
COMMENT ON FUNCTION merit.judge_run IS 'Internal: for boards of format 1.';

CREATE FUNCTION merit.judge_telemetry() RETURNS trigger
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_needs_upgrade';
COMMENT ON FUNCTION merit.judge_telemetry IS 'Internal: for boards of format 1.';

CREATE FUNCTION merit.judge_proven_vote() RETURNS trigger
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_needs_upgrade';
COMMENT ON FUNCTION merit.judge_proven_vote IS 'Internal: for boards of format 1.';

CREATE FUNCTION merit.judge_measurement() RETURNS trigger
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_needs_upgrade';
COMMENT ON FUNCTION merit.judge_measurement IS 'Internal: for boards of format 1.';

-- Their methodology would set this version's account of a method beside their own code.
CREATE FUNCTION merit.constants(params jsonb, declared merit.parameter[])
RETURNS TABLE (path text, value jsonb, place bigint[], from_source boolean, meaning text)
LANGUAGE c IMMUTABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_needs_upgrade';
COMMENT ON FUNCTION merit.constants IS 'Internal: for boards of format 1.';

CREATE TYPE merit.scan AS (scanned_at timestamptz, passes float8[], revision text);
COMMENT ON TYPE merit.scan IS 'Internal: for boards of format 1.';

CREATE FUNCTION merit.latest_passes(log regclass, subject_id integer, as_of timestamptz) RETURNS merit.scan
LANGUAGE c STABLE PARALLEL RESTRICTED AS 'MODULE_PATHNAME', 'merit_needs_upgrade';
COMMENT ON FUNCTION merit.latest_passes IS 'Internal: for boards of format 1.';

CREATE FUNCTION merit.value_bounds("values" float8[], sample_sizes float8[], ceilings float8[], upper boolean)
RETURNS float8[]
LANGUAGE c IMMUTABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_needs_upgrade';
COMMENT ON FUNCTION merit.value_bounds IS 'Internal: for boards of format 1.';

CREATE FUNCTION merit.peers_above(value bigint, threshold bigint) RETURNS bigint
LANGUAGE c WINDOW IMMUTABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_needs_upgrade';
COMMENT ON FUNCTION merit.peers_above IS 'Internal: for boards of format 1.';

CREATE FUNCTION merit.capped_reports(facts regclass, since timestamptz, until timestamptz, daily_cap float8)
RETURNS TABLE (subject_id integer, agents float8, weight float8, successful_weight float8, squared_weight float8)
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED ROWS 200 AS 'MODULE_PATHNAME', 'merit_needs_upgrade';
COMMENT ON FUNCTION merit.capped_reports IS 'Internal: for boards of format 1.';

-- These two still serve reads: they are merit.report_sums with fewer columns, and merit.weigh_mentions.
CREATE FUNCTION merit.sum_reports(log regclass, as_of timestamptz, half_life interval, params jsonb, cut jsonb)
RETURNS TABLE (
    subject_id integer, sample_size bigint, effective_size float8, duplicate_groups bigint, author_days bigint,
    deviation float8, source_weights float8[],
    dimension_reports bigint[], dimension_weights float8[], dimension_sums float8[], dimension_sizes float8[]
)
LANGUAGE c STABLE PARALLEL RESTRICTED ROWS 100 AS 'MODULE_PATHNAME', 'merit_sum_reports';
COMMENT ON FUNCTION merit.sum_reports IS 'Internal: for boards of format 1.';

CREATE FUNCTION merit.weigh_reports(log regclass, as_of timestamptz, half_life interval, params jsonb, cut jsonb)
RETURNS TABLE (
    report_id bigint, classification_id bigint, subject_id integer,
    source_factor float8, experience_factor float8, classification_factor float8, attribution_factor float8,
    recency_factor float8, engagement_factor float8, duplication_factor float8, author_factor float8,
    weight float8, score float8
)
LANGUAGE c STABLE PARALLEL RESTRICTED ROWS 100000 AS 'MODULE_PATHNAME', 'merit_weigh_reports';
COMMENT ON FUNCTION merit.weigh_reports IS 'Internal: for boards of format 1.';
