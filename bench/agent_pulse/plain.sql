-- AgentPulse's default formula without merit: the benchmark's baseline, and the tests' second opinion.
CREATE SCHEMA plain;
CREATE TABLE plain.subjects (id serial PRIMARY KEY, slug text COLLATE "C" NOT NULL UNIQUE);
CREATE TABLE plain.verified (classifier text COLLATE "C" PRIMARY KEY);
CREATE TABLE plain.reports (
    id bigserial PRIMARY KEY,
    posted_at timestamptz NOT NULL CHECK (posted_at <= statement_timestamp() + interval '5 minutes'),
    engagement float8 NOT NULL CHECK (engagement BETWEEN 0 AND 1e15),
    duplicate_key bigint NOT NULL,
    author_day_key bigint NOT NULL,
    recorded_at timestamptz NOT NULL DEFAULT statement_timestamp(),
    source text COLLATE "C" NOT NULL,
    post_id text COLLATE "C" NOT NULL,
    author text COLLATE "C" NOT NULL,
    duplicate_group text,
    url text,
    text text,
    UNIQUE (post_id, source)
);
CREATE INDEX reports_by_time ON plain.reports (posted_at)
INCLUDE (id, source, engagement, duplicate_key, author_day_key);
CREATE TABLE plain.classifications (
    id bigserial PRIMARY KEY,
    report_id bigint NOT NULL,
    confidence float8 NOT NULL CHECK (confidence BETWEEN 0 AND 1),
    recorded_at timestamptz NOT NULL DEFAULT statement_timestamp(),
    classifier text COLLATE "C" NOT NULL,
    kind text NOT NULL CHECK (kind IN ('experience', 'announcement', 'marketing')),
    experience text NOT NULL CHECK (experience IN ('firsthand', 'unclear', 'secondhand')),
    themes text[] NOT NULL,
    UNIQUE (report_id, classifier)
);
-- A column for each dimension, which is quicker to write and to read than a row for each.
CREATE TABLE plain.mentions (
    classification_id bigint,
    subject_id integer,
    attribution float8 NOT NULL CHECK (attribution BETWEEN 0 AND 1),
    d1 float8, d2 float8, d3 float8, d4 float8, d5 float8, d6 float8,
    CHECK (least(d1, d2, d3, d4, d5, d6) >= -2 AND greatest(d1, d2, d3, d4, d5, d6) <= 2),
    PRIMARY KEY (classification_id, subject_id)
);

CREATE FUNCTION plain.key_of(words text) RETURNS bigint
LANGUAGE sql STABLE
RETURN ('x' || encode(substr(sha256(convert_to(words, 'UTF8')), 1, 8), 'hex'))::bit(64)::bigint;

CREATE FUNCTION plain.is_line(words text, longest integer) RETURNS boolean
LANGUAGE sql IMMUTABLE
RETURN octet_length(words) <= longest AND words ~ '^[^\x01-\x1f\x7f]+$';

-- A statement for each table, not for each report.
CREATE FUNCTION plain.ingest(batch jsonb) RETURNS void
LANGUAGE plpgsql SET jit = off SET work_mem = '256MB' AS $$
DECLARE
    fault text;
BEGIN
    SELECT min(place) INTO fault
    FROM jsonb_array_elements(batch) WITH ORDINALITY AS sent (item, place)
    WHERE (
        item - '{source,id,author,posted_at,url,text,engagement,duplicate_group}'::text[]
        - '{classifier,kind,experience,confidence,themes,mentions}'::text[] = '{}'
        AND lower(item ->> 'source') IN ('github', 'hacker_news')
        AND plain.is_line(item ->> 'id', 500) AND plain.is_line(item ->> 'author', 500)
        AND item ->> 'posted_at' ~ '^\d{4}-\d\d-\d\d[T ][\d:.]+(Z|[+-][\d:]+)$'
        AND plain.is_line(item ->> 'url', 8000) IS NOT FALSE
        AND plain.is_line(item ->> 'duplicate_group', 500) IS NOT FALSE
        AND plain.is_line(item ->> 'classifier', 500) IS NOT FALSE
        AND coalesce(octet_length(item ->> 'text'), 0) <= 1000000
        AND coalesce(greatest(jsonb_array_length(item -> 'mentions'), jsonb_array_length(item -> 'themes')), 0) <= 100
        AND (item ? 'classifier') = (item ? 'mentions')
    ) IS NOT TRUE;
    IF fault IS NOT NULL OR jsonb_array_length(batch) > 100000 THEN
        RAISE 'report % is malformed, or the batch is too long', fault;
    END IF;

    SELECT string_agg(DISTINCT mention ->> 'subject', ', ') INTO fault
    FROM jsonb_path_query(batch, '$[*].mentions[*]') AS mention
    WHERE
        NOT EXISTS (SELECT 1 FROM plain.subjects WHERE slug = lower(btrim(mention ->> 'subject')))
        OR mention - '{subject,attribution,dimensions}'::text[] <> '{}'
        OR (mention -> 'dimensions') - '{code_quality,reliability,speed,value,usability,limits}'::text[] <> '{}';
    IF fault IS NOT NULL THEN
        RAISE 'unknown subjects, or unknown keys in mentions of: %', fault;
    END IF;

    INSERT INTO plain.reports (
        source, post_id, author, posted_at, url, text, engagement, duplicate_group, duplicate_key, author_day_key
    )
    SELECT
        lower(source), btrim(id), btrim(author), posted_at, url, text, coalesce(engagement, 0), duplicate_group,
        plain.key_of(coalesce(
            '=' || duplicate_group,
            nullif(regexp_replace(lower(normalize(text, NFKC)), '[^[:alnum:]]+', '', 'g'), ''),
            '#' || lower(source) || '#' || btrim(id)
        )),
        plain.key_of(concat_ws('#', lower(source), (posted_at AT TIME ZONE 'UTC')::date, btrim(author)))
    FROM jsonb_to_recordset(batch) AS sent (
        source text, id text, author text, posted_at timestamptz, url text, text text, engagement float8,
        duplicate_group text
    )
    ON CONFLICT DO NOTHING;

    WITH sent AS (
        SELECT
            (SELECT id FROM plain.reports WHERE post_id = btrim(item.id) AND source = lower(item.source)) AS report_id,
            classifier, kind, experience, confidence, themes, mentions
        FROM jsonb_to_recordset(batch) AS item (
            source text, id text, classifier text, kind text, experience text, confidence float8, themes text[],
            mentions jsonb
        )
        WHERE classifier IS NOT NULL
    ),

    logged AS (
        INSERT INTO plain.classifications (report_id, classifier, kind, experience, confidence, themes)
        SELECT
            report_id, classifier, coalesce(lower(kind), 'experience'), coalesce(lower(experience), 'unclear'),
            coalesce(confidence, 1), ARRAY(SELECT DISTINCT lower(btrim(theme)) FROM unnest(themes) AS theme)
        FROM sent
        ON CONFLICT DO NOTHING
        RETURNING id, report_id, classifier
    )

    INSERT INTO plain.mentions
    SELECT
        logged.id, subjects.id, coalesce(attribution, 1),
        (dimensions -> 'code_quality')::float8, (dimensions -> 'reliability')::float8, (dimensions -> 'speed')::float8,
        (dimensions -> 'value')::float8, (dimensions -> 'usability')::float8, (dimensions -> 'limits')::float8
    FROM logged
    INNER JOIN sent USING (report_id, classifier)
    CROSS JOIN jsonb_to_recordset(sent.mentions) AS mention (subject text, attribution float8, dimensions jsonb)
    INNER JOIN plain.subjects ON slug = lower(btrim(subject));
END
$$;

-- half_life is in seconds, and p has the profile's six weights.
CREATE FUNCTION plain.scores(since timestamptz, as_of timestamptz, half_life float8, p float8[])
RETURNS TABLE (
    subject text, score float8, sample_size bigint, effective_size float8, independent float8, sources integer,
    std_error float8
)
LANGUAGE sql STABLE AS $$
WITH usable AS NOT MATERIALIZED (
    SELECT * FROM plain.classifications
    WHERE classifier IN (SELECT classifier FROM plain.verified) OR NOT EXISTS (SELECT 1 FROM plain.verified)
),

own AS (
    SELECT
        subject_id, source = 'github' AS is_github, duplicate_key, author_day_key, d1, d2, d3, d4, d5, d6,
        CASE source WHEN 'github' THEN 1 ELSE 0.8::float8 END
        * CASE experience WHEN 'firsthand' THEN 1 WHEN 'unclear' THEN 0.6::float8 ELSE 0.4 END
        * confidence * attribution * 0.5::float8 ^ (date_part('epoch', as_of - posted_at) / half_life)
        * (1 + 0.5::float8 * least(1, ln(1 + engagement) / ln(101::float8))) AS w
    FROM plain.reports
    INNER JOIN usable ON report_id = reports.id
    INNER JOIN plain.mentions ON classification_id = usable.id
    WHERE
        posted_at > since AND posted_at <= as_of AND kind = 'experience' AND confidence > 0 AND attribution > 0
        AND coalesce(d1, d2, d3, d4, d5, d6) IS NOT NULL
        AND NOT EXISTS (SELECT 1 FROM usable AS later WHERE later.report_id = reports.id AND later.id > usable.id)
),

grouped AS (
    -- In this order, the next step needs no sort of its own.
    SELECT *, dense_rank() OVER (PARTITION BY author_day_key, subject_id ORDER BY duplicate_key) AS nth_group
    FROM (SELECT *, count(*) OVER (PARTITION BY duplicate_key, subject_id) AS copies FROM own) AS copied
),

weighed AS (
    SELECT
        subject_id, is_github, copies, d1, d2, d3, d4, d5, d6,
        count(*) OVER author_day AS posts,
        w / copies / max(nth_group) OVER author_day AS w,
        (
            coalesce(p[1] * d1, 0) + coalesce(p[2] * d2, 0) + coalesce(p[3] * d3, 0)
            + coalesce(p[4] * d4, 0) + coalesce(p[5] * d5, 0) + coalesce(p[6] * d6, 0)
        ) / (
            p[1] * num_nonnulls(d1) + p[2] * num_nonnulls(d2) + p[3] * num_nonnulls(d3)
            + p[4] * num_nonnulls(d4) + p[5] * num_nonnulls(d5) + p[6] * num_nonnulls(d6)
        ) AS x
    FROM grouped
    WINDOW author_day AS (PARTITION BY author_day_key, subject_id)
),

summed AS (
    SELECT
        subject_id,
        count(*) AS n,
        sum(w) ^ 2 / sum(w * w) AS kish,
        least(sum(w) ^ 2 / sum(w * w), round(sum(1::float8 / copies)), round(sum(1::float8 / posts))) AS independent,
        (coalesce(sum(w) FILTER (WHERE is_github), 0) >= 1)::integer
        + (coalesce(sum(w) FILTER (WHERE NOT is_github), 0) >= 1)::integer AS sources,
        CASE
            WHEN least(round(sum(1::float8 / copies)), round(sum(1::float8 / posts))) >= 2
                THEN 25 * sqrt(greatest(0, sum(w * x * x) / sum(w) - (sum(w * x) / sum(w)) ^ 2))
        END AS deviation,
        ARRAY[sum(w * d1), sum(w * d2), sum(w * d3), sum(w * d4), sum(w * d5), sum(w * d6)] AS sums,
        ARRAY[
            sum(w) FILTER (WHERE d1 IS NOT NULL), sum(w) FILTER (WHERE d2 IS NOT NULL),
            sum(w) FILTER (WHERE d3 IS NOT NULL), sum(w) FILTER (WHERE d4 IS NOT NULL),
            sum(w) FILTER (WHERE d5 IS NOT NULL), sum(w) FILTER (WHERE d6 IS NOT NULL)
        ] AS weights
    FROM weighed
    GROUP BY subject_id
)

SELECT
    slug,
    (
        SELECT sum(share * (50 + 25 * total / (weight + 10))) / sum(share)
        FROM unnest(p, sums, weights) AS dimension (share, total, weight)
        WHERE weight >= 1
    ),
    coalesce(n, 0), coalesce(kish, 0), coalesce(independent, 0), coalesce(sources, 0), deviation / sqrt(independent)
FROM plain.subjects LEFT JOIN summed ON subject_id = subjects.id
$$;

CREATE FUNCTION plain.leaderboard(since timestamptz, as_of timestamptz, half_life float8, p float8[])
RETURNS TABLE (
    rank bigint, confidence text, subject text, score float8, sample_size bigint, effective_size float8,
    independent float8, sources integer, std_error float8
)
LANGUAGE sql STABLE AS $$
SELECT
    CASE WHEN is_ranked THEN rank() OVER (PARTITION BY is_ranked ORDER BY round(score::numeric, 9) DESC) END,
    CASE WHEN independent < 20 THEN 'low' WHEN independent >= 50 AND sources >= 2 THEN 'high' ELSE 'medium' END,
    scored.*
FROM plain.scores(since, as_of, half_life, p) AS scored
CROSS JOIN LATERAL (
    SELECT score IS NOT NULL AND independent >= 20 AND sources >= 2 AND EXISTS (SELECT 1 FROM plain.verified)
) AS gate (is_ranked)
$$;
