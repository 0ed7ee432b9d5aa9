-- Unless the method has said otherwise: everything can be read, and every write is for curate. The
-- list is fixed now, and leaves out $1, so what the owner adds to the schema is in no level.
INSERT INTO access (level, privilege, object, column_name)
SELECT DISTINCT
    'read',
    'SELECT',
    relname::text,
    CASE WHEN EXISTS (SELECT 1 FROM access WHERE object = relname AND column_name <> '') THEN attname ELSE '' END
FROM pg_class
INNER JOIN pg_attribute ON attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped
WHERE
    relnamespace = merit.schema_of('subjects') AND relkind IN ('r', 'v', 'S')
    AND NOT ARRAY[relname::text, relname || '.' || attname] && $1
UNION ALL
SELECT
    'curate',
    'INSERT',
    relname::text,
    ''
FROM pg_class
INNER JOIN pg_trigger ON tgrelid = pg_class.oid AND tgname = 'intake'
WHERE relnamespace = merit.schema_of('subjects') AND NOT relname = ANY ($1)
UNION ALL
SELECT
    CASE WHEN provolatile = 'v' THEN 'curate' ELSE 'read' END,
    'EXECUTE',
    signature,
    ''
FROM pg_proc, format('%s(%s)', proname, oidvectortypes(proargtypes)) AS signature
WHERE pronamespace = merit.schema_of('subjects') AND NOT signature = ANY ($1)
ON CONFLICT DO NOTHING;

-- Noted here, since a restore may leave comments out.
UPDATE access SET is_internal = TRUE
FROM pg_class
WHERE
    relnamespace = merit.schema_of('subjects') AND relname = object AND relkind = 'v'
    AND obj_description(pg_class.oid, 'pg_class') LIKE 'Internal:%';
