CREATE TABLE reports (
    id bigint PRIMARY KEY,
    source text COLLATE "C" NOT NULL,
    post_id text COLLATE "C" NOT NULL,
    author text COLLATE "C" NOT NULL,
    posted_at timestamptz NOT NULL,
    engagement float8 NOT NULL,
    duplicate_key bigint NOT NULL,
    author_day_key bigint NOT NULL,
    recorded_at timestamptz NOT NULL,
    duplicate_group text COLLATE "C",
    url text,
    text text,
    CONSTRAINT reports_once UNIQUE (post_id, source)
);
SELECT merit.make_log('reports', event_time => 'posted_at', judge => 'merit.admit_from_batch');
COMMENT ON TABLE reports IS 'The log of public posts, each as it was first sent.';
COMMENT ON COLUMN reports.post_id IS 'The "id" that the report was sent with.';
COMMENT ON COLUMN reports.duplicate_key IS 'A hash that the reports of one duplicate group share.';
COMMENT ON COLUMN reports.author_day_key IS 'A hash of the source, the author and the UTC day.';

-- A row has all that its weight needs, so that a leaderboard is one scan of narrow rows.
CREATE TABLE classifications (
    id bigint PRIMARY KEY,
    report_id bigint NOT NULL,
    posted_at timestamptz NOT NULL,
    engagement float8 NOT NULL,
    duplicate_key bigint NOT NULL,
    author_day_key bigint NOT NULL,
    confidence float8 NOT NULL,
    recorded_at timestamptz NOT NULL,
    repeated boolean NOT NULL,
    source text COLLATE "C" NOT NULL,
    classifier text COLLATE "C" NOT NULL,
    kind text COLLATE "C" NOT NULL,
    experience text COLLATE "C" NOT NULL,
    mentions bytea NOT NULL,
    themes text[] COLLATE "C" NOT NULL,
    CONSTRAINT classifications_once UNIQUE (report_id, classifier)
);
CREATE INDEX classifications_by_time ON classifications (posted_at);
SELECT merit.make_log('classifications', judge => 'merit.admit_from_batch');
COMMENT ON TABLE classifications IS 'The log of what each classifier first said about each report.';
COMMENT ON COLUMN classifications.repeated IS 'Whether another classifier had classified the report before.';
COMMENT ON COLUMN classifications.mentions IS 'Packed. The view mentions spells them out.';

INSERT INTO access (level, privilege, object) VALUES
('owner', 'INSERT', 'reports'),
('owner', 'INSERT', 'classifications');

CREATE FUNCTION ingest(reports jsonb) RETURNS bigint
LANGUAGE sql
RETURN merit.ingest('reports', reports);
COMMENT ON FUNCTION ingest IS
'Logs a report or an array of them, all or nothing. Returns how many were new or newly classified.';

CREATE VIEW mentions AS
SELECT
    reports.source,
    reports.post_id,
    classifications.classifier,
    subjects.slug AS subject,
    mention.attribution,
    mention.dimension,
    mention.value,
    classifications.report_id,
    classifications.id AS classification_id
FROM classifications
INNER JOIN reports ON reports.id = classifications.report_id
CROSS JOIN merit.unpack_mentions(classifications.mentions) AS mention
INNER JOIN subjects ON subjects.id = mention.subject_id;
COMMENT ON VIEW mentions IS 'Every dimension value that any classifier has given.';

CREATE TYPE post AS (
    source text, post_id text, author text, posted_at timestamptz, url text, text text, engagement float8
);

CREATE FUNCTION unclassified_by(classifier text) RETURNS SETOF post
LANGUAGE sql STABLE PARALLEL SAFE
BEGIN ATOMIC
SELECT source, post_id, author, posted_at, url, text, engagement
FROM reports
WHERE NOT EXISTS (
    SELECT 1 FROM classifications AS done
    WHERE done.report_id = reports.id AND done.classifier = btrim(unclassified_by.classifier)
);
END;
COMMENT ON FUNCTION unclassified_by IS 'The reports that one classifier has yet to classify.';

CREATE VIEW unclassified AS
SELECT source, post_id, author, posted_at, url, text, engagement
FROM reports
WHERE NOT EXISTS (SELECT 1 FROM classifications WHERE report_id = reports.id);
COMMENT ON VIEW unclassified IS 'The reports that no classifier has classified.';
