CREATE FUNCTION merit.cadence(releases float8, target float8) RETURNS float8
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_cadence';
COMMENT ON FUNCTION merit.cadence IS 'min(1, releases / target).';

CREATE FUNCTION merit.price_value(spend float8, ceiling float8) RETURNS float8
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_price_value';
COMMENT ON FUNCTION merit.price_value IS 'max(0, 1 - spend / ceiling).';

CREATE FUNCTION merit.half_life_weight(age interval, half_life interval) RETURNS float8
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_half_life_weight';
COMMENT ON FUNCTION merit.half_life_weight IS
'2 ^ (-age / half_life), and 1 for a negative age. A day is 86,400 seconds; months are refused.';

CREATE FUNCTION merit.wilson_interval(
    successes float8, trials float8, confidence float8 DEFAULT 0.95, OUT low float8, OUT high float8
) RETURNS record
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_wilson_interval';
COMMENT ON FUNCTION merit.wilson_interval IS
'The Wilson score interval of a proportion. Counts may be fractional; no trials give 0 to 1.';

CREATE FUNCTION merit.weighted_mean("values" float8[], weights float8[]) RETURNS float8
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_weighted_mean';
COMMENT ON FUNCTION merit.weighted_mean IS
'The weighted mean of an array. A NULL value keeps its weight and counts as 0.';

CREATE FUNCTION merit.score_key(score float8) RETURNS bigint
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_score_key';
COMMENT ON FUNCTION merit.score_key IS 'A score in billionths. Scores with the same key share a rank.';

CREATE FUNCTION merit.figure(number float8) RETURNS text
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_figure';
COMMENT ON FUNCTION merit.figure IS 'A number for people to read: whole, or in six significant digits.';
