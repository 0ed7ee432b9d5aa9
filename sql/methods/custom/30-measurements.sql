CREATE TABLE measurements (
    id bigint PRIMARY KEY,
    value float8 NOT NULL,
    weight float8 NOT NULL DEFAULT 1,
    measured_at timestamptz NOT NULL,
    recorded_at timestamptz NOT NULL,
    series bigint NOT NULL,
    subject_id integer NOT NULL,
    component text COLLATE "C" NOT NULL,
    subject text COLLATE "C" NOT NULL,
    key text COLLATE "C"
);
CREATE INDEX measurements_by_time ON measurements (measured_at);
CREATE INDEX measurements_by_series ON measurements (series, measured_at, id) INCLUDE (value);
CREATE UNIQUE INDEX measurements_by_key ON measurements (series, key) WHERE key IS NOT NULL;
COMMENT ON TABLE measurements IS 'The log of measurements, retracted ones included.';
COMMENT ON COLUMN measurements.series IS 'The subject and the component as one number.';
COMMENT ON COLUMN measurements.key IS 'The sender''s own name for the measurement, which makes a retry safe.';

CREATE VIEW measurement_facts AS
SELECT
    id,
    measured_at AS at,
    series AS key,
    1::float8 AS samples,
    weight,
    weight * weight AS squared_weight,
    weight * value AS weighted_value
FROM measurements;
COMMENT ON VIEW measurement_facts IS 'Internal: what the cache sums.';

SELECT merit.make_log(
    'measurements', event_time => 'measured_at', judge => 'merit.judge_measurement', caches => '{measurement_facts}'
);
UPDATE caches SET long_windows = TRUE;

CREATE TABLE retractions (
    id bigint PRIMARY KEY,
    measurement_id bigint NOT NULL UNIQUE REFERENCES measurements,
    reason text NOT NULL CHECK (merit.require_line('reason', reason, 2000)),
    recorded_at timestamptz NOT NULL,
    -- Copied from the measurement, so that a read can take it out of the cached sums without a join.
    series bigint NOT NULL,
    measured_at timestamptz NOT NULL,
    value float8 NOT NULL,
    weight float8 NOT NULL
);
SELECT merit.make_log('retractions', judge => 'merit.copy_retracted');
COMMENT ON TABLE retractions IS 'The log of measurements that were entered by mistake, with a copy of their numbers.';

CREATE FUNCTION standing_measurements(cut jsonb) RETURNS SETOF measurements
LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
SELECT * FROM measurements
WHERE
    merit.within(cut, 'measurements', measurements.id)
    AND NOT EXISTS (
        SELECT 1 FROM retractions
        WHERE retractions.measurement_id = measurements.id AND merit.within(cut, 'retractions', retractions.id)
    );
END;
COMMENT ON FUNCTION standing_measurements IS 'Internal: the measurements that are not retracted.';

CREATE FUNCTION measure(
    subject text, component text, value float8,
    weight float8 DEFAULT 1, measured_at timestamptz DEFAULT NULL, key text DEFAULT NULL
) RETURNS bigint
LANGUAGE sql
RETURN merit.measure('measurements', subject, component, value, weight, measured_at, key);
COMMENT ON FUNCTION measure IS
'Logs a number and returns its id. A key that its series has had logs nothing, and returns the first id.';

CREATE FUNCTION retract_measurement(id bigint, reason text) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
SELECT merit.require(
    EXISTS (SELECT 1 FROM standing_measurements(NULL) AS logged WHERE logged.id = retract_measurement.id),
    'measurement %s is not logged, or is already retracted', retract_measurement.id,
    'The tables measurements and retractions list them.'
);

INSERT INTO retractions (measurement_id, reason)
VALUES (retract_measurement.id, coalesce(retract_measurement.reason, ''));
END;
COMMENT ON FUNCTION retract_measurement IS 'Voids a mistaken measurement for all time, in public.';
