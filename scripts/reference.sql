-- Prints docs/reference/sql.md from the catalog's comments. Those that start with "Internal" are left out.
\o /dev/null
CREATE TEMP TABLE methods AS
SELECT split_part(path, '/', 2) AS method FROM merit.sources WHERE path LIKE 'methods/%/formula.json';
SELECT merit.create_board(method, method) FROM methods;

-- Under a board's own path, its types print without its name.
CREATE FUNCTION entries(home name) RETURNS TABLE (name text, form text, level text, about text) LANGUAGE plpgsql AS $$
BEGIN
    PERFORM set_config('search_path', home, TRUE);
    RETURN QUERY
    WITH objects (oid, catalog, name, form) AS (
        SELECT oid, 'pg_proc', proname::text, format(
            '`%s(%s)`<br>%s `%s`', proname, regexp_replace(pg_get_function_arguments(oid), '::[a-z ]+(\[\])?', '', 'g'),
            CASE WHEN prokind = 'a' THEN 'aggregates to' ELSE 'returns' END, pg_get_function_result(oid))
        FROM pg_proc WHERE pronamespace = home::regnamespace
        UNION ALL
        SELECT pg_class.oid, 'pg_class', relname, format(
            '%s `%s`<br>%s', CASE WHEN relkind = 'v' THEN 'view' ELSE 'table' END, relname, (
                SELECT string_agg(attname, ', ' ORDER BY attnum) FROM pg_attribute
                WHERE attrelid = pg_class.oid AND attnum > 0 AND NOT attisdropped
            ))
        FROM pg_class WHERE relnamespace = home::regnamespace AND relkind IN ('r', 'v')
        UNION ALL
        SELECT oid, 'pg_type', typname, format('type `%s`', typname)
        FROM pg_type WHERE typnamespace = home::regnamespace
    )
    SELECT
        objects.name,
        replace(replace(replace(objects.form, 'double precision', 'float8'), 'timestamp with time zone', 'timestamptz'),
            ' DEFAULT ', ' = '),
        CASE WHEN home <> 'merit' THEN (
            SELECT min(known) FILTER (WHERE place = lowest) FROM (
                SELECT known, place, min(place) OVER () AS lowest
                FROM unnest('{read, submit, route, curate, owner}'::text[]) WITH ORDINALITY AS levels (known, place),
                    merit.level_privileges(home::regnamespace, known) AS held
                WHERE objects.oid IN (held.relation, held.routine)
            ) AS holding
        ) END,
        replace(comment, '|', '\|')
    FROM objects, obj_description(objects.oid, catalog) AS comment
    WHERE comment NOT LIKE 'Internal%';
END
$$;

-- An object that every method has is listed once. Its columns may differ by method, and are then left out.
CREATE TEMP TABLE listed AS
SELECT
    *,
    count(*) OVER (PARTITION BY name, about) = (SELECT count(*) FROM methods) AS is_shared,
    count(*) OVER (PARTITION BY name, about, form) = (SELECT count(*) FROM methods) AS has_one_form
FROM methods, entries(method);
\o

SELECT E'# SQL reference\n\nMade from the catalog by `make reference`. In psql, `\\df+` and `\\d+` show the same.';

SELECT
    format(E'\n## %s\n\n| Name | Level | Meaning |\n|---|---|---|\n', title)
    || string_agg(format('| %s | %s | %s |', form, level, about), E'\n' ORDER BY name COLLATE "C", form COLLATE "C")
FROM (
    SELECT 1 AS place, 'Schema `merit`' AS title, name, form, level, about FROM entries('merit')
    UNION
    SELECT
        2, 'Every board', name, CASE WHEN has_one_form THEN form ELSE split_part(form, '<br>', 1) END, level, about
    FROM listed WHERE is_shared
    UNION
    SELECT 3, format('`%s`', method), name, form, level, about FROM listed WHERE NOT is_shared
) AS sections
GROUP BY place, title
ORDER BY place, title COLLATE "C";
