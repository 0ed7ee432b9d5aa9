CREATE FUNCTION surge_rows(as_of timestamptz, params jsonb, cut jsonb) RETURNS SETOF surge_row
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT key::integer, day, votes, newcomers, weight, vote_sum / votes
FROM merit.surge_days('ballot_facts', 'votes', as_of - merit.span(params ->> 'vibe_window'), as_of, params, cut) AS (
    key bigint, day date, newcomers float8, weight float8, votes float8, vote_sum float8, square_sum float8
);
END;
COMMENT ON FUNCTION surge_rows IS 'Internal: the days on which a subject''s votes are damped.';

CREATE FUNCTION inputs(as_of timestamptz, params jsonb, cut jsonb)
RETURNS TABLE (
    subject_id integer, subject text, name text, category text, monthly_usd float8, open_weight boolean,
    verified boolean, releases float8, provisional boolean, votes float8, vote_weight float8, vote_sum float8,
    square_sum float8, day_cap float8, newcomer_limit float8, undamped float8[]
)
LANGUAGE sql STABLE PARALLEL RESTRICTED
BEGIN ATOMIC
SELECT
    subject.id,
    subject.slug,
    subject.name,
    subject.category,
    price.monthly_usd,
    price.open_weight,
    price.verified,
    coalesce(recent.releases, 0),
    recent.releases IS NULL AND (
        SELECT TRUE FROM standing_releases(cut) AS ever
        WHERE ever.subject_id = subject.id AND ever.released_at <= as_of
        LIMIT 1
    ) IS NULL,
    coalesce(voted.votes, 0),
    coalesce(voted.weight, 0),
    coalesce(voted.vote_sum, 0),
    coalesce(voted.square_sum, 0),
    voted.day_cap,
    voted.newcomer_limit,
    voted.undamped
FROM subjects_at(as_of, cut) AS subject
LEFT JOIN prices_at(as_of, cut, FALSE) AS price ON price.subject_id = subject.id
LEFT JOIN (
    SELECT subject_id, count(*) AS releases
    FROM standing_releases(cut)
    WHERE released_at > (SELECT as_of - merit.span(params ->> 'cadence_window')) AND released_at <= as_of
    GROUP BY subject_id
) AS recent ON recent.subject_id = subject.id
LEFT JOIN merit.damped_sums(
    'ballot_facts', 'votes', as_of - merit.span(params ->> 'vibe_window'), as_of, params, cut,
    only_subject_id(params)
) AS voted (
    key bigint, votes float8, day_cap float8, newcomer_limit float8, weight float8, vote_sum float8, square_sum float8,
    undamped float8[]
) ON voted.key::integer = subject.id
ORDER BY as_of; -- Sorts nothing. Each input is computed once, and a filter on subject_id still reaches the logs.
END;
COMMENT ON FUNCTION inputs IS 'Internal: each subject''s price, releases and votes at a moment.';

CREATE TYPE details AS (
    pricing float8, cadence float8, vibe float8, votes bigint, provisional boolean, unverified boolean
);
