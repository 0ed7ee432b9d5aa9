CREATE FUNCTION merit.rank_key(status text, score float8) RETURNS bigint
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN CASE WHEN status = 'ranked' THEN merit.score_key(score) END;
COMMENT ON FUNCTION merit.rank_key IS 'Internal: what ranks compare; NULL for a subject that does not qualify.';

CREATE FUNCTION merit.value_bounds("values" float8[], sample_sizes float8[], ceilings float8[], upper boolean)
RETURNS float8[]
LANGUAGE c IMMUTABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_value_bounds';
COMMENT ON FUNCTION merit.value_bounds IS
'Internal: components at the low or high ends of their Wilson intervals. One with no sample size stays as it is.';

CREATE FUNCTION merit.peers_above(value bigint, threshold bigint) RETURNS bigint
LANGUAGE c WINDOW IMMUTABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'merit_peers_above';
COMMENT ON FUNCTION merit.peers_above IS
'Internal: how many other rows of the partition have a value above this row''s threshold.';

CREATE FUNCTION merit.moments(since timestamptz, until timestamptz, step interval) RETURNS SETOF timestamptz
LANGUAGE plpgsql IMMUTABLE PARALLEL SAFE SET search_path = pg_catalog, pg_temp SET timezone = 'UTC' AS $$
DECLARE
    steps numeric;
BEGIN
    PERFORM merit.require(isfinite(since), 'since %s is not a moment', since, 'Give a finite time.', '22008');
    PERFORM merit.require(isfinite(until), 'until %s is not a moment', until, 'Give a finite time.', '22008');
    PERFORM merit.require(since <= until, 'the range is empty: since %s is after until', since, 'Swap the two.');
    PERFORM merit.require(
        step > interval '0' AND date_trunc('month', step) = interval '0', 'step %s is not a fixed length above zero',
        step, 'Give it in days or less, such as ''7 days''.');
    steps := ceil(extract(EPOCH FROM until - since) / extract(EPOCH FROM step));
    PERFORM merit.require(
        steps < 10000, 'a history of %s points is too long', steps + 1,
        'The most is 10000. Take longer steps, or a shorter range.', '54000');
    RETURN QUERY SELECT moment FROM generate_series(since, until, step) AS moment WHERE moment < until;
    RETURN NEXT until;
END
$$;
COMMENT ON FUNCTION merit.moments IS 'Internal: since, each whole step after it, and until.';
