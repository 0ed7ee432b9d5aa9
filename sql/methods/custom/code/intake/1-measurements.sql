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
    'measurements', event_time => 'measured_at', admit => 'merit.admit_measurement', caches => '{measurement_facts}',
    long_windows => TRUE
);

-- Buckets for decay take room and time, so a board has them only from its first half-life on.
CREATE TRIGGER ready_for_decay AFTER INSERT ON formulas FOR EACH ROW EXECUTE FUNCTION merit.ready_for_decay();

-- An upgraded board or a mirror has its formulas already. Its cache starts again.
UPDATE caches SET for_decay = TRUE, backlog = DEFAULT
WHERE
    name = 'measurement_facts' AND NOT for_decay
    AND EXISTS (SELECT 1 FROM formulas WHERE merit.decays_measurements(params));
DELETE FROM cache_buckets WHERE cache IN (SELECT name FROM caches WHERE backlog = '{1, 9223372036854775807}');

CREATE VIEW retractable_measurements AS
SELECT id, measured_at AS at, FALSE AS is_live, ARRAY[subject_id] AS subject_ids FROM measurements;
COMMENT ON VIEW retractable_measurements IS 'Internal: what retract asks of a measurement.';

SELECT merit.make_log('retractions', admit => 'merit.copy_retracted');
CREATE TRIGGER list_retracted AFTER INSERT ON corrections
FOR EACH ROW EXECUTE FUNCTION merit.list_retracted('measurements', 'measurement_id');
CREATE TRIGGER retract_listed AFTER INSERT ON retractions
FOR EACH ROW EXECUTE FUNCTION merit.retract_listed('measurements', 'measurement_id');

CREATE FUNCTION standing_measurements(cut jsonb)
RETURNS TABLE (id bigint, series bigint, measured_at timestamptz, value float8, weight float8)
LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
SELECT id, series, measured_at, value, weight FROM measurements
WHERE
    merit.within(cut, 'measurements', measurements.id)
    AND merit.stands(id, (SELECT ids FROM void_ids('measurements', cut)));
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

SELECT retract('measurements', ARRAY[id], reason);
END;
COMMENT ON FUNCTION retract_measurement IS 'Voids a mistaken measurement for all time, in public.';
