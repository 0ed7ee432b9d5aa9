CREATE TABLE feeds (
    name text COLLATE "C" PRIMARY KEY,
    read_from timestamptz,
    read_until timestamptz,
    etag text,
    checked_at timestamptz NOT NULL
);
COMMENT ON TABLE feeds IS
'Where each feed of "merit collect" stands. It is no log, so it is never sealed or exported.';
COMMENT ON COLUMN feeds.read_from IS 'Older posts are left out.';
COMMENT ON COLUMN feeds.read_until IS 'The next run goes on from here.';
