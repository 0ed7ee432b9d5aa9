CREATE FUNCTION merit.is_erased_post(log regclass, source text, id text) RETURNS boolean
LANGUAGE c AS 'MODULE_PATHNAME', 'merit_is_erased_post';
COMMENT ON FUNCTION merit.is_erased_post IS 'Internal: for a board''s has_seen_post, whether a post has a tombstone.';
