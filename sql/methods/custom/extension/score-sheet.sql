-- The steps are not STRICT: their state starts as NULL, and a value or a statistic may be NULL.
CREATE FUNCTION merit.score_sheet_step(internal, integer, integer, float8, float8, float8, bigint) RETURNS internal
LANGUAGE c IMMUTABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_score_sheet_step';
COMMENT ON FUNCTION merit.score_sheet_step IS 'Internal: adds one component of a subject.';

CREATE FUNCTION merit.score_sheet_final(internal) RETURNS bytea
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_score_sheet_final';
COMMENT ON FUNCTION merit.score_sheet_final IS 'Internal: ends score_sheet.';

CREATE AGGREGATE merit.score_sheet(
    subject_id integer, place integer, value float8, weight float8, statistic float8, samples bigint
) (SFUNC = merit.score_sheet_step, FINALFUNC = merit.score_sheet_final, STYPE = internal, PARALLEL = SAFE);
COMMENT ON AGGREGATE merit.score_sheet(integer, integer, float8, float8, float8, bigint) IS
'Internal: all subjects'' components in one value. Subject 0 has each place from 1 on, and fills the gaps of the others.';

CREATE FUNCTION merit.has_score(sheet bytea, subject_id integer) RETURNS boolean
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_has_score';
COMMENT ON FUNCTION merit.has_score IS 'Internal: whether some of a subject''s components weigh, and all those have values.';

CREATE FUNCTION merit.values_on(sheet bytea, subject_id integer) RETURNS float8[]
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_values_on';
COMMENT ON FUNCTION merit.values_on IS 'Internal: a subject''s values on a score_sheet.';

CREATE FUNCTION merit.weights_on(sheet bytea, subject_id integer) RETURNS float8[]
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_weights_on';
COMMENT ON FUNCTION merit.weights_on IS 'Internal: a subject''s weights on a score_sheet.';

CREATE FUNCTION merit.statistics_on(sheet bytea, subject_id integer, components text[]) RETURNS jsonb
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_statistics_on';
COMMENT ON FUNCTION merit.statistics_on IS 'Internal: maps each component of a subject to its {"samples", "statistic"}.';

-- Boards of format 1 read their statistics with this.
CREATE FUNCTION merit.statistics_json_step(internal, text, float8, bigint) RETURNS internal
LANGUAGE c IMMUTABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_statistics_json_step';
COMMENT ON FUNCTION merit.statistics_json_step IS 'Internal: adds a component.';

CREATE FUNCTION merit.statistics_json_final(internal) RETURNS jsonb
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_statistics_json_final';
COMMENT ON FUNCTION merit.statistics_json_final IS 'Internal: ends statistics_json.';

CREATE AGGREGATE merit.statistics_json(component text, statistic float8, samples bigint) (
    SFUNC = merit.statistics_json_step, FINALFUNC = merit.statistics_json_final, STYPE = internal, PARALLEL = SAFE
);
COMMENT ON AGGREGATE merit.statistics_json(text, float8, bigint) IS
'Internal: an object that maps each component to its {"samples", "statistic"}.';
