-- Fills a log with rows that are complete already, far faster than intake would. For set-up only.
CREATE PROCEDURE fill(log regclass, columns text, query text)
LANGUAGE plpgsql SET session_replication_role = replica SET maintenance_work_mem = '1GB' SET work_mem = '256MB' AS $$
DECLARE
    drops text;
    makes text;
BEGIN
    SELECT
        string_agg(CASE
            WHEN conname IS NULL THEN format('DROP INDEX %s', indexrelid::regclass)
            ELSE format('ALTER TABLE %s DROP CONSTRAINT %I', log, conname)
        END, ';'),
        string_agg(CASE
            WHEN conname IS NULL THEN pg_get_indexdef(indexrelid)
            ELSE format('ALTER TABLE %s ADD CONSTRAINT %I %s', log, conname, pg_get_constraintdef(pg_constraint.oid))
        END, ';')
    INTO drops, makes
    FROM pg_index LEFT JOIN pg_constraint ON conindid = indexrelid AND conrelid = log
    WHERE indrelid = log AND NOT indisprimary;

    EXECUTE coalesce(drops, '');
    EXECUTE format('INSERT INTO %s (%s) %s', log, columns, query);
    EXECUTE coalesce(makes, '');
    EXECUTE format('SELECT setval(%L, max(id)) FROM %s', pg_get_serial_sequence(log::text, 'id'), log);
END
$$;
