SELECT merit.append_only('feeds', editable => '{read_from, read_until, etag, checked_at}');

CREATE FUNCTION move_feed(name text, read_from timestamptz, read_until timestamptz, etag text) RETURNS void
LANGUAGE sql SECURITY DEFINER SET search_path = pg_catalog, pg_temp
BEGIN ATOMIC
SELECT merit.require(
    octet_length(name) BETWEEN 1 AND 2000, 'feed %s has no name, or too long a one', name, 'Give up to 2000 bytes.'
);

INSERT INTO feeds (name, read_from, read_until, etag, checked_at)
VALUES (move_feed.name, move_feed.read_from, move_feed.read_until, move_feed.etag, statement_timestamp())
ON CONFLICT ON CONSTRAINT feeds_pkey DO UPDATE
SET
    read_from = excluded.read_from, read_until = excluded.read_until, etag = excluded.etag,
    checked_at = excluded.checked_at;
END;
COMMENT ON FUNCTION move_feed IS 'Internal: notes where a feed stands, in the transaction that logs what it gave.';

INSERT INTO access (level, privilege, object) VALUES ('curate', 'SELECT', 'feeds');
