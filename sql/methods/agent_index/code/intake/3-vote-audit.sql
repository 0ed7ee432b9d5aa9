-- The abuse rules again, in plain SQL and with nothing of the trigger's. duplicate and rejected mark
-- a row that should not be in the log at all.
-- Few votes need the subqueries, but the planner prices each for every vote, and would spend seconds compiling them.
CREATE FUNCTION audited_votes()
RETURNS TABLE (id bigint, flag text, expected_flag text, newcomer boolean, expected_newcomer boolean)
LANGUAGE sql STABLE PARALLEL SAFE SET jit = off SET enable_bitmapscan = off
BEGIN ATOMIC
WITH rules AS MATERIALIZED (
    SELECT
        version,
        (params -> 'burst_votes')::integer AS burst_votes,
        merit.span(params ->> 'burst_window') AS burst_window,
        (params -> 'daily_limit')::integer AS daily_limit,
        (params -> 'daily_cap')::integer AS daily_cap,
        (params -> 'address_limit')::integer AS address_limit,
        coalesce((params #> '{surges, newcomer_days}')::integer, 7) * interval '24 hours' AS newcomer_span
    FROM formulas
),

-- A vote was judged without those that had been retracted by then.
retracted AS MATERIALIZED (
    SELECT last_correction_id, void.ids
    FROM (SELECT DISTINCT last_correction_id FROM votes WHERE last_correction_id IS NOT NULL) AS seen
    CROSS JOIN void_ids('votes', jsonb_build_object('corrections', last_correction_id)) AS void
),

numbered AS (
    SELECT
        id, visitor, address, subject_id, cast_at, cast_on, flag, newcomer, formula_version, retracted.ids AS void_ids,
        row_number() OVER (PARTITION BY visitor, utc.day, subject_id ORDER BY id) AS of_subject,
        row_number() OVER (PARTITION BY visitor, utc.day ORDER BY id) AS of_day,
        row_number() OVER (PARTITION BY visitor ORDER BY id) AS of_visitor,
        row_number() OVER (PARTITION BY address ORDER BY id) AS of_address,
        min(cast_at) FILTER (WHERE flag IS NULL) OVER (PARTITION BY visitor ORDER BY id) AS first_counted_at
    FROM votes
    LEFT JOIN retracted USING (last_correction_id)
    CROSS JOIN LATERAL (SELECT (cast_at AT TIME ZONE 'UTC')::date AS day) AS utc
    WHERE visitor IS NOT NULL -- A mirror has none.
)

SELECT
    vote.id,
    vote.flag,
    CASE
        WHEN vote.of_subject - gone.of_subject > 1 THEN 'duplicate'
        WHEN vote.of_day - gone.of_day > rules.daily_cap THEN 'rejected'
        WHEN vote.of_visitor >= rules.burst_votes AND EXISTS (
            SELECT 1
            FROM (
                SELECT other.cast_at - lag(other.cast_at, rules.burst_votes - 1) OVER (ORDER BY other.cast_at) AS span
                FROM votes AS other
                WHERE
                    other.visitor = vote.visitor AND other.id <= vote.id AND merit.stands(other.id, vote.void_ids)
                    AND other.cast_on BETWEEN vote.cast_on - 1 AND vote.cast_on + 1
                    AND other.cast_at > vote.cast_at - rules.burst_window
                    AND other.cast_at < vote.cast_at + rules.burst_window
            ) AS run
            WHERE extract(EPOCH FROM run.span) < extract(EPOCH FROM rules.burst_window)
        ) THEN 'burst'
        WHEN vote.of_day - gone.of_day > rules.daily_limit THEN 'daily_limit'
        WHEN vote.address IS NOT NULL AND vote.of_address > rules.address_limit AND vote.of_address - (
            SELECT count(*) FROM votes AS other
            WHERE vote.void_ids IS NOT NULL AND other.address = vote.address AND other.id <@ vote.void_ids
        ) > rules.address_limit THEN 'address_limit'
    END AS expected_flag,
    vote.newcomer,
    CASE
        WHEN vote.newcomer IS NULL THEN NULL
        WHEN vote.void_ids IS NULL THEN (vote.first_counted_at <= vote.cast_at - rules.newcomer_span) IS NOT TRUE
        ELSE NOT EXISTS (
            SELECT 1 FROM votes AS other
            WHERE
                other.visitor = vote.visitor AND other.id < vote.id AND merit.stands(other.id, vote.void_ids)
                AND other.flag IS NULL AND other.cast_at <= vote.cast_at - rules.newcomer_span
        )
    END AS expected_newcomer
FROM numbered AS vote
CROSS JOIN LATERAL (
    SELECT count(*) AS of_day, count(*) FILTER (WHERE other.subject_id = vote.subject_id) AS of_subject
    FROM votes AS other
    WHERE
        vote.void_ids IS NOT NULL
        AND other.visitor = vote.visitor AND other.cast_on = vote.cast_on AND other.id <@ vote.void_ids
) AS gone
LEFT JOIN rules ON rules.version = vote.formula_version;
END;
COMMENT ON FUNCTION audited_votes IS 'Internal: the rows of vote_audit.';

CREATE VIEW vote_audit AS
SELECT id, flag, expected_flag, newcomer, expected_newcomer FROM audited_votes();
COMMENT ON VIEW vote_audit IS 'Each vote''s flag and newcomer mark, beside what the rules give when applied again.';

INSERT INTO access (level, privilege, object) VALUES
('curate', 'SELECT', 'vote_audit'),
('curate', 'EXECUTE', 'audited_votes()');
