CREATE FUNCTION merit.cached_sums(facts regclass, since timestamptz, until timestamptz) RETURNS SETOF record
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED AS 'MODULE_PATHNAME', 'merit_cached_sums';
COMMENT ON FUNCTION merit.cached_sums IS
'Internal: each key of a view of facts, and the sums of its amounts over (since, until].';

CREATE FUNCTION merit.cut_sums(facts regclass, log text, since timestamptz, until timestamptz, cut jsonb)
RETURNS SETOF record
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED AS 'MODULE_PATHNAME', 'merit_cut_sums';
COMMENT ON FUNCTION merit.cut_sums IS 'Internal: cached_sums for a publication''s cut, from the log alone.';

CREATE FUNCTION merit.rebuild_cache(facts regclass) RETURNS void
LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'merit_rebuild_cache';
COMMENT ON FUNCTION merit.rebuild_cache(regclass) IS 'Internal: makes one cache again from its log.';

CREATE FUNCTION merit.rebuild_cache(facts regclass, for_decay boolean) RETURNS void
LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'merit_rebuild_cache';
COMMENT ON FUNCTION merit.rebuild_cache(regclass, boolean) IS
'Internal: the same, and from now on with buckets that serve a half-life.';

CREATE FUNCTION merit.check_cache(facts regclass) RETURNS void
LANGUAGE c STABLE STRICT PARALLEL RESTRICTED AS 'MODULE_PATHNAME', 'merit_check_cache';
COMMENT ON FUNCTION merit.check_cache IS 'Internal: raises unless every bucket of a cache is the sum of its rows.';

CREATE FUNCTION merit.sum_cache_again(facts regclass, moments timestamptz[]) RETURNS void
LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'merit_sum_cache_again';
COMMENT ON FUNCTION merit.sum_cache_again IS 'Internal: makes the buckets around some moments again from the log.';
