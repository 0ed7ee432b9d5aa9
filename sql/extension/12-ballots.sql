CREATE FUNCTION merit.vibe_step(float8[], float8) RETURNS float8[]
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_vibe_step';
COMMENT ON FUNCTION merit.vibe_step(float8[], float8) IS 'Internal: adds a row.';

CREATE FUNCTION merit.vibe_step(float8[], float8, float8) RETURNS float8[]
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_vibe_step';
COMMENT ON FUNCTION merit.vibe_step(float8[], float8, float8) IS 'Internal: adds a row.';

CREATE FUNCTION merit.vote_confidence_step(float8[], float8) RETURNS float8[]
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_vote_confidence_step';
COMMENT ON FUNCTION merit.vote_confidence_step(float8[], float8) IS 'Internal: adds a row.';

CREATE FUNCTION merit.vote_confidence_step(float8[], float8, float8) RETURNS float8[]
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_vote_confidence_step';
COMMENT ON FUNCTION merit.vote_confidence_step(float8[], float8, float8) IS 'Internal: adds a row.';

CREATE FUNCTION merit.vote_confidence_step(float8[], float8, float8, float8) RETURNS float8[]
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_vote_confidence_step';
COMMENT ON FUNCTION merit.vote_confidence_step(float8[], float8, float8, float8) IS 'Internal: adds a row.';

CREATE FUNCTION merit.ballots_merge(float8[], float8[]) RETURNS float8[]
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_ballots_merge';
COMMENT ON FUNCTION merit.ballots_merge IS 'Internal: merges two states.';

CREATE FUNCTION merit.vibe_final(float8[]) RETURNS float8
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_vibe_final';
COMMENT ON FUNCTION merit.vibe_final IS 'Internal: ends vibe.';

CREATE FUNCTION merit.vote_confidence_final(float8[]) RETURNS float8
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_vote_confidence_final';
COMMENT ON FUNCTION merit.vote_confidence_final IS 'Internal: ends vote_confidence.';

CREATE AGGREGATE merit.vibe(vote float8) (
    SFUNC = merit.vibe_step, COMBINEFUNC = merit.ballots_merge, FINALFUNC = merit.vibe_final,
    STYPE = float8[], INITCOND = '{0,0,0}', PARALLEL = SAFE
);
COMMENT ON AGGREGATE merit.vibe(float8) IS 'Votes of -1 to 1 as a mood of 0 to 1: 0.5 + sum(v) / (2 * (n + 10)).';

CREATE AGGREGATE merit.vibe(vote float8, prior_weight float8) (
    SFUNC = merit.vibe_step, COMBINEFUNC = merit.ballots_merge, FINALFUNC = merit.vibe_final,
    STYPE = float8[], INITCOND = '{0,0,0}', PARALLEL = SAFE
);
COMMENT ON AGGREGATE merit.vibe(float8, float8) IS 'vibe, with prior_weight neutral votes in place of 10.';

CREATE AGGREGATE merit.vote_confidence(vote float8) (
    SFUNC = merit.vote_confidence_step, COMBINEFUNC = merit.ballots_merge, FINALFUNC = merit.vote_confidence_final,
    STYPE = float8[], INITCOND = '{0,0,0}', PARALLEL = SAFE
);
COMMENT ON AGGREGATE merit.vote_confidence(float8) IS 'Net votes, from -1 to 1: sum(v) / (n + 2).';

CREATE AGGREGATE merit.vote_confidence(vote float8, weight float8) (
    SFUNC = merit.vote_confidence_step, COMBINEFUNC = merit.ballots_merge, FINALFUNC = merit.vote_confidence_final,
    STYPE = float8[], INITCOND = '{0,0,0}', PARALLEL = SAFE
);
COMMENT ON AGGREGATE merit.vote_confidence(float8, float8) IS 'Net weighted votes: sum(w * v) / (sum(w) + 2).';

CREATE AGGREGATE merit.vote_confidence(vote float8, weight float8, prior_weight float8) (
    SFUNC = merit.vote_confidence_step, COMBINEFUNC = merit.ballots_merge, FINALFUNC = merit.vote_confidence_final,
    STYPE = float8[], INITCOND = '{0,0,0}', PARALLEL = SAFE
);
COMMENT ON AGGREGATE merit.vote_confidence(float8, float8, float8) IS
'Net weighted votes: sum(w * v) / (sum(w) + prior_weight).';

CREATE FUNCTION merit.vibe_of_sums(vote_sum float8, votes float8, prior_weight float8) RETURNS float8
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_vibe_of_sums';
COMMENT ON FUNCTION merit.vibe_of_sums IS 'vibe, from votes that are already summed and counted.';
