CREATE TYPE merit.summary;

CREATE FUNCTION merit.summary_in(cstring) RETURNS merit.summary
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_summary_in';
COMMENT ON FUNCTION merit.summary_in IS 'Internal: reads a summary from text.';

CREATE FUNCTION merit.summary_out(merit.summary) RETURNS cstring
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_summary_out';
COMMENT ON FUNCTION merit.summary_out IS 'Internal: writes a summary as text.';

CREATE FUNCTION merit.summary_recv(internal) RETURNS merit.summary
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_summary_recv';
COMMENT ON FUNCTION merit.summary_recv IS 'Internal: reads a summary in binary.';

CREATE FUNCTION merit.summary_send(merit.summary) RETURNS bytea
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_summary_send';
COMMENT ON FUNCTION merit.summary_send IS 'Internal: writes a summary in binary.';

CREATE TYPE merit.summary (
    INPUT = merit.summary_in, OUTPUT = merit.summary_out,
    RECEIVE = merit.summary_recv, SEND = merit.summary_send,
    INTERNALLENGTH = 64, ALIGNMENT = double
);
COMMENT ON TYPE merit.summary IS 'The count, weights and moments of a weighted sample. Storable and mergeable.';

CREATE FUNCTION merit.sample_size(sample merit.summary) RETURNS bigint
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_sample_size';
COMMENT ON FUNCTION merit.sample_size IS 'The number of rows in a summary.';

CREATE FUNCTION merit.total_weight(sample merit.summary) RETURNS float8
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_total_weight';
COMMENT ON FUNCTION merit.total_weight IS 'The sum of a summary''s weights.';

CREATE FUNCTION merit.mean(sample merit.summary) RETURNS float8
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_mean';
COMMENT ON FUNCTION merit.mean IS 'The weighted mean; NULL for no rows.';

CREATE FUNCTION merit.stddev(sample merit.summary) RETURNS float8
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_stddev';
COMMENT ON FUNCTION merit.stddev IS 'The standard deviation, corrected for reliability weights; NULL under two rows.';

CREATE FUNCTION merit.effective_size(sample merit.summary) RETURNS float8
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_effective_size';
COMMENT ON FUNCTION merit.effective_size IS 'Kish''s effective sample size: sum(w)^2 / sum(w^2).';

CREATE FUNCTION merit.std_error(sample merit.summary) RETURNS float8
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_std_error';
COMMENT ON FUNCTION merit.std_error IS 'The standard error of the mean: stddev / sqrt(effective_size).';

CREATE FUNCTION merit.shrunk_mean(sample merit.summary, prior float8, prior_weight float8) RETURNS float8
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_shrunk_mean';
COMMENT ON FUNCTION merit.shrunk_mean IS
'The mean, pulled towards a prior: (sum(w * x) + prior * prior_weight) / (sum(w) + prior_weight).';
