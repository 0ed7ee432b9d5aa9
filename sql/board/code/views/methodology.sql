SELECT merit.embed_source(merit.schema_of('subjects'), 'about_boards', 'board/about.md');
SELECT merit.embed_source(
    merit.schema_of('subjects'), 'about_method', format('methods/%s/about.md', enum_first(NULL::merit_method))
);
SELECT merit.embed_source(
    merit.schema_of('subjects'), 'default_formula', format('methods/%s/formula.json', enum_first(NULL::merit_method))
);

CREATE FUNCTION constants(params jsonb)
RETURNS TABLE (name text, value text, place bigint[], from_source boolean, meaning text)
LANGUAGE sql IMMUTABLE PARALLEL SAFE
BEGIN ATOMIC
SELECT merit.markdown(path), merit.markdown(value #>> '{}'), place, from_source, meaning
FROM merit.listed_constants(params, ARRAY(SELECT known FROM parameters() AS known));
END;
COMMENT ON FUNCTION constants IS 'Internal: a formula''s constants, as Markdown.';

CREATE FUNCTION changes_between(earlier jsonb, later jsonb) RETURNS text
LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE
BEGIN ATOMIC
SELECT string_agg(
    format('%s from %s to %s', name, coalesce(was.value, 'unset'), coalesce(became.value, 'unset')), '; '
    ORDER BY name COLLATE "C"
)
FROM constants(earlier) AS was FULL JOIN constants(later) AS became USING (name)
WHERE was.value IS DISTINCT FROM became.value;
END;
COMMENT ON FUNCTION changes_between IS 'Internal: what a revision changed, as Markdown.';

CREATE FUNCTION methodology() RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE SET jit = off
BEGIN ATOMIC
SELECT concat_ws(
    E'\n\n',
    '# Methodology',
    rtrim(about_method(), E'\n'),
    '## Constants',
    format('Scores follow version %s of the formula.', in_force.version),
    E'| Constant | Value | Set by | Meaning |\n|---|---|---|---|' || (
        SELECT coalesce(string_agg(
            format(
                E'\n| %s | %s | %s | %s |',
                name, own.value,
                CASE
                    WHEN own.value IS DISTINCT FROM usual.value THEN 'this board''s keepers'
                    WHEN own.from_source THEN 'the published method'
                    ELSE 'merit'
                END,
                own.meaning
            ),
            '' ORDER BY own.place
        ), '')
        FROM constants(in_force.params) AS own LEFT JOIN constants(default_formula()::jsonb) AS usual USING (name)
    ),
    '## Revisions',
    E'| Version | Since (UTC) | Note | Changes |\n|---|---|---|---|' || (
        SELECT string_agg(
            format(
                E'\n| %s | %s | %s | %s |',
                revision.version,
                coalesce(to_char(revision.effective_at AT TIME ZONE 'UTC', 'YYYY-MM-DD HH24:MI:SS'), 'the start'),
                merit.markdown(revision.note), changes_between(earlier.params, revision.params)
            ),
            '' ORDER BY revision.version
        )
        FROM formulas AS revision LEFT JOIN formulas AS earlier ON earlier.version = revision.version - 1
        WHERE revision.version <= in_force.version
    ),
    about_boards()
)
FROM formula_at(statement_timestamp()) AS in_force;
END;
COMMENT ON FUNCTION methodology IS 'The method, its limits, the constants in force and their revisions, as Markdown.';
