CREATE FUNCTION merit.voter_key(subject bigint, newcomer boolean) RETURNS bigint
LANGUAGE sql IMMUTABLE PARALLEL SAFE
RETURN 4 * subject + coalesce(1 + newcomer::integer, 0);
COMMENT ON FUNCTION merit.voter_key IS 'Internal: the key of a vote in a view of facts that is to be damped.';

CREATE FUNCTION merit.damped_sums(
    facts regclass, log text, since timestamptz, until timestamptz, params jsonb, cut jsonb,
    only_key integer DEFAULT NULL
) RETURNS SETOF record
LANGUAGE c STABLE PARALLEL RESTRICTED AS 'MODULE_PATHNAME', 'merit_damped_sums';
COMMENT ON FUNCTION merit.damped_sums IS
'Internal: each subject''s key, its votes in (since, until], the day cap and newcomer limit if they exceed them, and '
'the amounts of its facts with each vote at its weight. The first amount is a count, and so becomes the weight. '
'A last column, if asked for, has the amounts of the votes that keep their whole weight; NULL if all do. '
'only_key asks for one subject''s row, which is much quicker.';

CREATE FUNCTION merit.surge_days(
    facts regclass, log text, since timestamptz, until timestamptz, params jsonb, cut jsonb
) RETURNS SETOF record
LANGUAGE c STABLE PARALLEL RESTRICTED AS 'MODULE_PATHNAME', 'merit_surge_days';
COMMENT ON FUNCTION merit.surge_days IS
'Internal: each damped subject''s key and day, its newcomers'' votes, the weight of all, and their undamped amounts.';

CREATE FUNCTION merit.surge_weights(
    facts regclass, log text, since timestamptz, until timestamptz, params jsonb, cut jsonb
) RETURNS TABLE (key bigint, day date, weight float8)
LANGUAGE c STABLE PARALLEL RESTRICTED AS 'MODULE_PATHNAME', 'merit_surge_weights';
COMMENT ON FUNCTION merit.surge_weights IS
'Internal: what a vote of each voter_key and day weighs, where that is below 1.';

CREATE FUNCTION merit.damping_note(votes float8, weight float8, day_cap float8, newcomer_limit float8) RETURNS text
LANGUAGE sql STABLE PARALLEL SAFE
RETURN coalesce(
    format('%s votes are damped to a weight of %s (', votes::bigint, merit.figure(weight)) || nullif(concat_ws(
        ', and ',
        'one day''s weigh at most ' || merit.figure(day_cap),
        'newcomers'' together weigh at most ' || merit.figure(newcomer_limit)
    ), '') || '); ',
    ''
);
COMMENT ON FUNCTION merit.damping_note IS 'Internal: what explain says before the arithmetic of damped votes.';
