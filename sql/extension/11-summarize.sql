CREATE FUNCTION merit.summarize_step(float8[], float8) RETURNS float8[]
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_summarize_step';
COMMENT ON FUNCTION merit.summarize_step(float8[], float8) IS 'Internal: adds a row.';

CREATE FUNCTION merit.summarize_step(float8[], float8, float8) RETURNS float8[]
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_summarize_step';
COMMENT ON FUNCTION merit.summarize_step(float8[], float8, float8) IS 'Internal: adds a row.';

CREATE FUNCTION merit.weights_step(float8[], float8) RETURNS float8[]
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_weights_step';
COMMENT ON FUNCTION merit.weights_step(float8[], float8) IS 'Internal: adds a row.';

CREATE FUNCTION merit.summarize_merge(float8[], float8[]) RETURNS float8[]
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_summarize_merge';
COMMENT ON FUNCTION merit.summarize_merge IS 'Internal: merges two states.';

CREATE FUNCTION merit.summarize_final(float8[]) RETURNS merit.summary
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_summarize_final';
COMMENT ON FUNCTION merit.summarize_final IS 'Internal: ends summarize.';

CREATE FUNCTION merit.kish_ess_final(float8[]) RETURNS float8
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_kish_ess_final';
COMMENT ON FUNCTION merit.kish_ess_final IS 'Internal: ends kish_ess.';

CREATE FUNCTION merit.composite_final(float8[]) RETURNS float8
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_composite_final';
COMMENT ON FUNCTION merit.composite_final IS 'Internal: ends composite.';

CREATE FUNCTION merit.combine_step(merit.summary, merit.summary) RETURNS merit.summary
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_combine_step';
COMMENT ON FUNCTION merit.combine_step IS 'Internal: merges two summaries.';

CREATE AGGREGATE merit.summarize(value float8) (
    SFUNC = merit.summarize_step, COMBINEFUNC = merit.summarize_merge, FINALFUNC = merit.summarize_final,
    STYPE = float8[], INITCOND = '{0,0,0,0,0,0,0,0,0,0,0,0,0,0}', PARALLEL = SAFE
);
COMMENT ON AGGREGATE merit.summarize(float8) IS 'Summarizes equally weighted values.';

CREATE AGGREGATE merit.summarize(value float8, weight float8) (
    SFUNC = merit.summarize_step, COMBINEFUNC = merit.summarize_merge, FINALFUNC = merit.summarize_final,
    STYPE = float8[], INITCOND = '{0,0,0,0,0,0,0,0,0,0,0,0,0,0}', PARALLEL = SAFE
);
COMMENT ON AGGREGATE merit.summarize(float8, float8) IS 'Summarizes weighted values.';

CREATE AGGREGATE merit.kish_ess(weight float8) (
    SFUNC = merit.weights_step, COMBINEFUNC = merit.summarize_merge, FINALFUNC = merit.kish_ess_final,
    STYPE = float8[], INITCOND = '{0,0,0,0,0,0,0,0,0,0,0,0,0,0}', PARALLEL = SAFE
);
COMMENT ON AGGREGATE merit.kish_ess(float8) IS 'Kish''s effective sample size; 0 for no rows.';

CREATE AGGREGATE merit.composite(value float8, weight float8) (
    SFUNC = merit.summarize_step, COMBINEFUNC = merit.summarize_merge, FINALFUNC = merit.composite_final,
    STYPE = float8[], INITCOND = '{0,0,0,0,0,0,0,0,0,0,0,0,0,0}', PARALLEL = SAFE
);
COMMENT ON AGGREGATE merit.composite(float8, float8) IS
'The weighted mean. A NULL value gives its weight to the others.';

CREATE AGGREGATE merit.combine(sample merit.summary) (
    SFUNC = merit.combine_step, COMBINEFUNC = merit.combine_step,
    STYPE = merit.summary, INITCOND = 'v1 n=0 weight=0 ess=0 pairs=0 mean=0 rest=0 stddev=0', PARALLEL = SAFE
);
COMMENT ON AGGREGATE merit.combine(merit.summary) IS 'Merges summaries: days into a month, shards into a whole.';
