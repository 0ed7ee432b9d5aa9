-- A file's columns are the arguments of its kind's intake function. Rows go in by the first way that fits:
--   1. With a log, straight into its columns of the same names.
--   2. To a function of arrays, which returns each outcome and its count.
--   3. To a function of one row, which returns an outcome or nothing.
CREATE TABLE import_kinds (
    kind text COLLATE "C" PRIMARY KEY,
    intake text NOT NULL,
    log text,
    event_time text,
    is_keyed boolean NOT NULL DEFAULT FALSE,
    defaults jsonb NOT NULL DEFAULT '{}',
    subjects_in text NOT NULL DEFAULT 'subject',
    subjects_path text
);
SELECT merit.append_only('import_kinds');
COMMENT ON TABLE import_kinds IS 'Internal: what "merit import" can load into this board.';
COMMENT ON COLUMN import_kinds.intake IS 'A function''s name. Of several, the one with the most arguments.';
COMMENT ON COLUMN import_kinds.is_keyed IS 'Whether intake itself knows every row that it has seen before.';
COMMENT ON COLUMN import_kinds.defaults IS 'Columns that a file may lack, besides the arguments that have defaults.';
COMMENT ON COLUMN import_kinds.subjects_path IS 'Where subjects_in is JSON, the path to its subjects.';

CREATE VIEW import_columns AS
SELECT
    kinds.kind,
    argument.place,
    argument.name,
    format_type(coalesce(nullif(typelem, 0), pg_type.oid), NULL) AS type,
    argument.place <= pronargs - pronargdefaults AND NOT kinds.defaults ? argument.name AS is_required,
    coalesce(
        quote_literal(kinds.defaults ->> argument.name),
        CASE WHEN NOT proretset THEN pg_get_function_arg_default(intake.oid, argument.place::integer) END
    ) AS default_value,
    proretset AS is_array
FROM import_kinds AS kinds
INNER JOIN pg_class ON pg_class.oid = kinds.tableoid
CROSS JOIN LATERAL (
    SELECT pg_proc.oid, proargtypes, proargnames, pronargs, pronargdefaults, proretset
    FROM pg_proc
    WHERE pronamespace = relnamespace AND proname = kinds.intake
    ORDER BY pronargs DESC
    LIMIT 1
) AS intake
CROSS JOIN unnest(proargtypes::oid[], proargnames) WITH ORDINALITY AS argument (type_id, name, place)
INNER JOIN pg_type ON pg_type.oid = argument.type_id;
COMMENT ON VIEW import_columns IS 'The columns that "merit import" reads for each kind.';

CREATE TABLE imported_rows (
    fingerprint uuid NOT NULL,
    occurrence integer NOT NULL,
    PRIMARY KEY (fingerprint, occurrence)
);
SELECT merit.append_only('imported_rows');
COMMENT ON TABLE imported_rows IS
'Internal: a hash of each imported row that has no key, and which of its file''s identical rows it was.';

INSERT INTO access (level, privilege, object) VALUES
('curate', 'SELECT', 'imported_rows'),
('curate', 'INSERT', 'imported_rows');

CREATE FUNCTION import_subject(slug text, name text DEFAULT NULL, category text DEFAULT NULL) RETURNS text
LANGUAGE sql SET enable_seqscan = off -- A plan that is made for the first subject serves all that follow.
BEGIN ATOMIC
-- The statement sees the subjects as they were before its own call.
SELECT coalesce((
    SELECT CASE WHEN subjects.name <> import_subject.name THEN 'renamed' ELSE 'duplicate' END
    FROM subjects
    WHERE subjects.slug = added.slug
), 'counted')
FROM add_subject(import_subject.slug, import_subject.name, import_subject.category) AS added (slug);
END;
COMMENT ON FUNCTION import_subject IS 'Internal: add_subject, returning counted, renamed or duplicate.';

INSERT INTO import_kinds (kind, intake, is_keyed) VALUES
('subjects', 'import_subject', TRUE),
('retirements', 'retire', FALSE);

-- For the methods that have parts/prices.sql.
INSERT INTO import_kinds (kind, intake, log, event_time)
SELECT 'prices', 'set_price', 'prices', 'effective_at'
WHERE to_regclass('prices') IS NOT NULL;
