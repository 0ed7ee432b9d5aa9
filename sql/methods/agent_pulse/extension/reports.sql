CREATE FUNCTION merit.ingest(log regclass, reports jsonb) RETURNS bigint
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_ingest';
COMMENT ON FUNCTION merit.ingest IS 'Internal: the body of a board''s ingest.';

CREATE FUNCTION merit.ingest_all(log regclass, reports jsonb) RETURNS TABLE (outcome text, row_count bigint)
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_ingest_all';
COMMENT ON FUNCTION merit.ingest_all IS 'Internal: ingest, counting each outcome.';

CREATE FUNCTION merit.add_reference(log regclass, labels jsonb) RETURNS bigint
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_add_reference';
COMMENT ON FUNCTION merit.add_reference IS 'Internal: the body of a board''s add_reference.';

CREATE FUNCTION merit.admit_from_batch() RETURNS trigger
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_admit_from_batch';
COMMENT ON FUNCTION merit.admit_from_batch IS 'Internal: closes a log to all but ingest and add_reference.';

CREATE FUNCTION merit.unpack_mentions(mentions bytea)
RETURNS TABLE (subject_id integer, attribution float8, dimension text, value float8)
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE ROWS 3 AS 'MODULE_PATHNAME', 'merit_unpack_mentions';
COMMENT ON FUNCTION merit.unpack_mentions IS 'Internal: the dimension values in a log''s packed mentions.';

CREATE FUNCTION merit.estimate_mentions(internal) RETURNS internal
LANGUAGE c STABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_estimate_mentions';
COMMENT ON FUNCTION merit.estimate_mentions IS 'Internal: tells the planner that chosen subjects have few rows.';

CREATE FUNCTION merit.weigh_mentions(
    log regclass, as_of timestamptz, half_life interval, params jsonb, cut jsonb, subject_ids bigint[]
) RETURNS TABLE (
    report_id bigint, classification_id bigint, subject_id integer,
    source_factor float8, experience_factor float8, classification_factor float8, attribution_factor float8,
    recency_factor float8, engagement_factor float8, duplication_factor float8, author_factor float8,
    weight float8, score float8
)
LANGUAGE c STABLE PARALLEL RESTRICTED ROWS 100000 SUPPORT merit.estimate_mentions -- noqa: PRS
AS 'MODULE_PATHNAME', 'merit_weigh_reports';
COMMENT ON FUNCTION merit.weigh_mentions IS
'Internal: the weight of each of a period''s reports for each of these subjects, or for all if they are NULL.';

CREATE FUNCTION merit.report_sums(log regclass, as_of timestamptz, half_life interval, params jsonb, cut jsonb)
RETURNS TABLE (
    subject_id integer, sample_size bigint, effective_size float8, duplicate_groups bigint, author_days bigint,
    deviation float8, source_weights float8[],
    dimension_reports bigint[], dimension_weights float8[], dimension_sums float8[], dimension_sizes float8[],
    score_error float8, own_mean float8, own_size float8, prior_size float8, pull float8, unit_deviation float8
)
LANGUAGE c STABLE PARALLEL RESTRICTED ROWS 100 AS 'MODULE_PATHNAME', 'merit_report_sums';
COMMENT ON FUNCTION merit.report_sums IS
'Internal: the rows of weigh_mentions, summed by subject. dimension_sums are of weight * score; sizes are Kish''s. '
'After the score''s standard error comes the score as one sample, for merit.sampled.';
