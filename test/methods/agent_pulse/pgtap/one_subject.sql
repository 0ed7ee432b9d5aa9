-- A condition on `subject` makes evidence and themes skip the other subjects, and must change no row.
BEGIN;
SELECT no_plan();
\i test/methods/agent_pulse/support.sql
SELECT pulse.add_subject(slug) FROM unnest('{a, b, c, "null", "x, \"y\"", old}'::text[]) AS slug;
SELECT pulse.ingest(jsonb_agg(report(
    'p' || n,
    says(('{a, b, c}'::text[])[1 + n % 3], jsonb_build_object('speed', n % 5 - 2))
    || says(('{"null", "x, \"y\"", old}'::text[])[1 + n % 7 % 3]),
    jsonb_build_object(
        'author', 'u' || n % 11, 'text', 'text ' || n % 41, 'themes', jsonb_build_array('t' || n % 4),
        'posted_at', now() - n * interval '1 hour'
    )
)))
FROM generate_series(1, 120) AS n;
-- This takes p3 from a, though it does not name a.
SELECT pulse.ingest(
    report('p3', says('b'), jsonb_build_object('classifier', 'later', 'posted_at', now() - interval '3 hours'))
);
SELECT pulse.rename_subject('old', 'new', 'It has a new name.');

-- Recency moves with the clock, so both sides are read in one statement.
CREATE FUNCTION same_rows(source text, query text, expected_some boolean DEFAULT TRUE) RETURNS text
LANGUAGE plpgsql AS $$
DECLARE
    same boolean;
BEGIN
    EXECUTE format(
        'WITH whole AS MATERIALIZED (SELECT * FROM %s), wanted AS (%s), got AS (%s)
        SELECT NOT EXISTS ((TABLE wanted EXCEPT ALL TABLE got) UNION ALL (TABLE got EXCEPT ALL TABLE wanted))
            AND EXISTS (TABLE got) = $1',
        source, format(query, 'whole'), format(query, source)
    ) INTO same USING expected_some;
    RETURN ok(same, format(query, source));
END
$$;

CREATE TABLE sources (source text);
INSERT INTO sources VALUES
('pulse.evidence'), ('pulse.themes'), ($$pulse.evidence_for('1 day')$$), ($$pulse.themes_for('1 day')$$);

SELECT same_rows(source, 'SELECT * FROM %s AS one WHERE ' || condition, has_rows)
FROM sources, (
    VALUES
    ($$subject = 'a'$$, TRUE),
    ($$'b'::varchar = subject$$, TRUE),
    ($$subject IN ('c', 'null', 'x, "y"', 'c', NULL, 'unknown')$$, TRUE),
    ($$subject = (SELECT 'new')$$, TRUE),
    ($$subject = 'old'$$, FALSE),
    ($$subject = 'A'$$, FALSE),
    ($$subject = ANY ((SELECT NULL::text[])::text[])$$, FALSE),
    ($$subject <> 'a'$$, TRUE),
    ($$subject NOT IN ('a', 'b')$$, TRUE),
    ($$subject = ALL ((SELECT '{}'::text[])::text[])$$, TRUE),
    ($$subject = 'a' OR weight > 0.5$$, TRUE),
    ($$subject = lower(subject)$$, TRUE)
) AS conditions (condition, has_rows);

SELECT same_rows('pulse.evidence', query)
FROM (
    VALUES
    ($$SELECT * FROM %s WHERE post_id = 'p1'$$),
    ($$SELECT slug, (SELECT count(*) FROM %s WHERE subject = slug) FROM pulse.subjects$$),
    ($$SELECT slug, post_id FROM pulse.subjects LEFT JOIN %s ON subject = slug AND subject = 'a'$$),
    ($$SELECT subject, slug FROM %s LEFT JOIN pulse.subjects ON subject = 'a'$$),
    ($$SELECT x.subject, y.subject FROM %1$s AS x JOIN %1$s AS y USING (post_id) WHERE x.subject = 'a'$$)
) AS queries (query);

SELECT is_empty(
    $$SELECT 1 FROM pulse.evidence WHERE subject = 'a' AND post_id = 'p3'$$,
    'a later classification counts even where it does not name the subject'
);

SET LOCAL plan_cache_mode = force_generic_plan;
PREPARE posts(text) AS SELECT count(*) FROM pulse.evidence WHERE subject = $1; -- noqa: PRS
SELECT results_eq($$EXECUTE posts('a')$$, 'VALUES (39::bigint)', 'a kept plan takes one subject');
SELECT results_eq($$EXECUTE posts('b')$$, 'VALUES (41::bigint)', 'and then another');

CREATE FUNCTION rows_dropped(query text) RETURNS integer
LANGUAGE plpgsql AS $$
DECLARE
    plan jsonb;
BEGIN
    EXECUTE 'EXPLAIN (ANALYZE, FORMAT json) ' || query INTO plan;
    RETURN plan #> '{0, Plan, Rows Removed by Filter}';
END
$$;
SELECT is(rows_dropped(format('SELECT * FROM %s WHERE %s', source, condition)), 0, source || ' skips the others')
FROM sources, unnest(ARRAY[$$subject = 'a'$$, $$subject IN ('a', 'b')$$]) AS condition;

SET LOCAL track_functions = 'all';
CREATE FUNCTION reads_made(query text) RETURNS bigint
LANGUAGE plpgsql AS $$
DECLARE
    reader CONSTANT regproc := 'merit.evaluate_by_subject';
    before CONSTANT bigint := coalesce(pg_stat_get_xact_function_calls(reader), 0);
BEGIN
    EXECUTE query;
    RETURN pg_stat_get_xact_function_calls(reader) - before;
END
$$;
SELECT is(reads_made(format(query, source)), 1::bigint, 'one read serves every outer row: ' || format(query, source))
FROM sources, (
    VALUES
    ('SELECT * FROM pulse.subjects, LATERAL (SELECT weight FROM %s WHERE subject = slug ORDER BY 1 LIMIT 3) AS few'),
    ('SELECT (SELECT count(*) FROM %s WHERE subject IN (slug, name)) FROM pulse.subjects'),
    ('SELECT (SELECT count(*) FROM %s WHERE subject = (SELECT slug)) FROM pulse.subjects')
) AS queries (query);

SELECT * FROM finish();
ROLLBACK;
