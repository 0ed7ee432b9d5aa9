CREATE TABLE judgements (
    id bigint PRIMARY KEY,
    hash text COLLATE "C" NOT NULL,
    score smallint NOT NULL,
    rubric_version integer NOT NULL,
    recorded_at timestamptz NOT NULL,
    CONSTRAINT judgements_once UNIQUE (hash, rubric_version)
);
SELECT merit.make_log('judgements', judge => 'merit.admit_judgement');
COMMENT ON TABLE judgements IS 'The log of the judge''s scores: one for each response and version of the rubric.';

CREATE FUNCTION judge(hash text, score float8) RETURNS text
LANGUAGE sql
RETURN merit.judge_response('judgements', hash, score);
COMMENT ON FUNCTION judge IS 'Scores a response from 1 to 5. Returns counted, or duplicate if it has that score.';

CREATE VIEW rubric AS
SELECT (params -> 'rubric_version')::integer AS version, level.key::integer AS score, level.value AS meaning
FROM formula
CROSS JOIN jsonb_each_text(params -> 'rubric') AS level
ORDER BY score DESC;
COMMENT ON VIEW rubric IS 'The judge''s instructions.';

CREATE VIEW unjudged AS
SELECT run.hash, run.query, run.response, run.recorded_at AS waiting_since
FROM benchmark_runs AS run
WHERE
    run.success
    AND NOT EXISTS (
        SELECT 1 FROM judgements
        WHERE judgements.hash = run.hash AND rubric_version = (SELECT max(version) FROM rubric)
    )
    AND NOT EXISTS (
        SELECT 1 FROM benchmark_runs AS same WHERE same.hash = run.hash AND same.success AND same.id < run.id
    )
ORDER BY run.id;
COMMENT ON VIEW unjudged IS 'The judge''s queue, oldest first. It does not say whose response each is.';

-- The join of the successful runs and their judgements, kept as a log so that a cache can sum it.
-- A read with a cut makes the join itself.
CREATE TABLE run_scores (
    id bigint PRIMARY KEY,
    run_id bigint NOT NULL,
    ran_at timestamptz NOT NULL,
    recorded_at timestamptz NOT NULL,
    subject_id integer NOT NULL,
    rubric_version integer NOT NULL,
    score smallint NOT NULL,
    CONSTRAINT run_scores_once UNIQUE (run_id, rubric_version)
);
CREATE INDEX run_scores_by_time ON run_scores (ran_at);
COMMENT ON TABLE run_scores IS 'Internal: each successful run, paired with each judgement of its response.';

CREATE VIEW score_facts AS
SELECT
    id,
    ran_at AS at,
    rubric_version * 4294967296 + subject_id AS key,
    1::float8 AS judged,
    score::float8 AS score_sum
FROM run_scores;
COMMENT ON VIEW score_facts IS 'Internal: what the cache of scores sums, by rubric and subject.';

SELECT merit.make_log('run_scores', event_time => 'ran_at', caches => '{score_facts}');
CREATE TRIGGER pair AFTER INSERT ON benchmark_runs FOR EACH ROW EXECUTE FUNCTION merit.pair_new_run();
CREATE TRIGGER pair AFTER INSERT ON judgements FOR EACH ROW EXECUTE FUNCTION merit.pair_new_judgement();

INSERT INTO access (level, privilege, object) VALUES ('owner', 'INSERT', 'run_scores');
