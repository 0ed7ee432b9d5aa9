CREATE FUNCTION merit.admit_measurement() RETURNS trigger
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_admit_measurement';
COMMENT ON FUNCTION merit.admit_measurement IS 'Internal: checks a measurement against its component and earlier keys.';

CREATE FUNCTION merit.copy_retracted() RETURNS trigger
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_copy_retracted';
COMMENT ON FUNCTION merit.copy_retracted IS 'Internal: gives a retraction the numbers of its measurement.';

CREATE FUNCTION merit.measure(
    log regclass, subject text, component text, value float8, weight float8, measured_at timestamptz, key text
) RETURNS bigint
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_measure';
COMMENT ON FUNCTION merit.measure IS 'Internal: the body of a board''s measure.';

CREATE FUNCTION merit.series_key(component text, subject_id integer) RETURNS bigint
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_series_key';
COMMENT ON FUNCTION merit.series_key IS 'Internal: the number that stands for one subject''s measurements of one component.';

CREATE FUNCTION merit.measured_samples(facts regclass, as_of timestamptz, params jsonb, cut jsonb)
RETURNS TABLE (series bigint, samples bigint, total_weight float8, mean float8, effective_size float8)
LANGUAGE c STABLE PARALLEL RESTRICTED AS 'MODULE_PATHNAME', 'merit_measured_samples';
COMMENT ON FUNCTION merit.measured_samples IS
'Internal: the standing measurements in each component''s window, summed up by series with their weights decayed.';

CREATE FUNCTION merit.decays_measurements(params jsonb) RETURNS boolean
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN params @? '$.components.* ? (exists(@.half_life) && !(@.public == true))';
COMMENT ON FUNCTION merit.decays_measurements IS 'Internal: whether a formula gives any measurements a half-life.';

CREATE FUNCTION merit.ready_for_decay() RETURNS trigger
LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
    IF merit.decays_measurements(NEW.params) THEN
        EXECUTE format(
            'SELECT merit.rebuild_cache($1::regclass, TRUE) FROM %I.caches WHERE name = $2 AND NOT for_decay',
            TG_TABLE_SCHEMA)
        USING format('%I.measurement_facts', TG_TABLE_SCHEMA), 'measurement_facts';
    END IF;
    RETURN NULL;
END
$$;
COMMENT ON FUNCTION merit.ready_for_decay IS 'Internal: gives the cache buckets for decay with the first half-life.';

CREATE FUNCTION merit.place_in_range(value float8, worst float8, best float8) RETURNS float8
LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_place_in_range';
COMMENT ON FUNCTION merit.place_in_range IS '(value - worst) / (best - worst), kept within 0 to 1.';
