SELECT merit.append_only(known) FROM unnest('{access, indexes, logs, triggers}'::regclass[]) AS known;

INSERT INTO triggers
SELECT * FROM merit.board_triggers(merit.schema_of('subjects')) WHERE NOT relation = ANY ($1);

-- What read may see of each log, less the one thing that can be edited.
INSERT INTO logs (name, columns)
SELECT relname, array_agg(attname ORDER BY attname <> 'id', attnum)
FROM pg_class
INNER JOIN pg_attribute ON attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped
INNER JOIN access ON access.object = relname AND access.column_name IN ('', attname) AND access.level = 'read'
WHERE
    relnamespace = merit.schema_of('subjects')
    AND (relname = 'formulas' OR relname IN (SELECT relation FROM triggers WHERE name = 'intake'))
    AND (relname, attname) <> ('subjects', 'name') AND NOT relname || '.' || attname = ANY ($1)
GROUP BY relname;
