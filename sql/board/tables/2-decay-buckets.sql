ALTER TABLE caches ADD COLUMN for_decay boolean NOT NULL DEFAULT FALSE;
COMMENT ON COLUMN caches.for_decay IS 'Whether it has buckets that serve a half-life too. Set only while it is empty.';
COMMENT ON COLUMN cache_buckets.seconds IS 'Its width, with a minus sign if it serves a half-life.';
