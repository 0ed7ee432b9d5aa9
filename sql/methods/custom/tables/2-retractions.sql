-- A retracted row frees its key. The log's trigger keeps the standing rows apart.
DROP INDEX IF EXISTS measurements_by_key;
CREATE INDEX measurements_by_key ON measurements (series, key) WHERE key IS NOT NULL;

SELECT merit.adopt_retractions(merit.schema_of('subjects'), 'measurements', 'measurement_id');

-- Format 1 left retracted rows in the sums, so such a cache starts again.
DELETE FROM cache_buckets WHERE EXISTS (SELECT 1 FROM retractions);
DELETE FROM caches WHERE EXISTS (SELECT 1 FROM retractions);
