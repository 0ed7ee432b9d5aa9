-- Both are filled in by 99-inventory.sql.
CREATE TABLE logs (name text PRIMARY KEY, columns text[] NOT NULL);
COMMENT ON TABLE logs IS 'The logs that publications seal, and the columns that they cover. The first is the id.';

CREATE TABLE triggers AS SELECT * FROM merit.board_triggers(0);
ALTER TABLE triggers ADD PRIMARY KEY (relation, name);
COMMENT ON TABLE triggers IS 'Internal: the triggers that the board was made with.';

-- json, not jsonb, since the digest is of these very bytes.
CREATE TABLE seals (
    id bigint PRIMARY KEY,
    digest text COLLATE "C" NOT NULL UNIQUE,
    manifest json NOT NULL,
    recorded_at timestamptz NOT NULL DEFAULT statement_timestamp()
);
SELECT merit.append_only('seals');
COMMENT ON TABLE seals IS 'Each publication''s manifest, and its SHA-256.';

CREATE VIEW publications AS
SELECT
    seals.id,
    sealed.as_of,
    seals.digest,
    sealed.previous,
    sealed.formula_version,
    sealed.extension_version,
    sealed.logs,
    sealed.leaderboard
FROM seals
CROSS JOIN json_to_record(seals.manifest) AS sealed (
    as_of timestamptz, previous text, formula_version integer, extension_version text, logs jsonb, leaderboard jsonb
);
COMMENT ON VIEW publications IS 'The sealed results.';

CREATE FUNCTION publish() RETURNS text
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
RETURN merit.publish('seals');
COMMENT ON FUNCTION publish IS
'Seals the leaderboard and the logs behind it, and returns the digest. Keep that outside the database.';

CREATE FUNCTION verify() RETURNS TABLE (item text, ok boolean, detail text)
LANGUAGE sql STABLE
BEGIN ATOMIC
SELECT * FROM merit.verify('seals');
END;
COMMENT ON FUNCTION verify() IS 'Audits the publications, logs, caches, guards, privileges and sequences.';

CREATE FUNCTION verify(digest text) RETURNS TABLE (item text, ok boolean, detail text)
LANGUAGE sql STABLE
BEGIN ATOMIC
SELECT
    'digest',
    count(*) = 1,
    coalesce('publication ' || min(seals.id), 'no publication has this digest: a typo, or a rewritten chain')
FROM seals
WHERE seals.digest = lower(btrim(verify.digest))
UNION ALL
SELECT item, ok, detail FROM verify();
END;
COMMENT ON FUNCTION verify(text) IS 'verify, and that the chain still holds a digest that was kept outside.';
