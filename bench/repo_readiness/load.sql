-- Made-up scans, on a board and in the tables that a careful user would make instead: one row for each
-- scan, a covering index for the latest, and the weights blended ahead of time.
SELECT merit.create_board('repos', 'repo_readiness');
SELECT setseed(0.5);
INSERT INTO repos.subjects (slug) SELECT 'org' || n % 997 || '/repo' || n FROM generate_series(1, :repos) AS n;

CREATE OR REPLACE FUNCTION some_pass() RETURNS float8
LANGUAGE sql
RETURN least(1, greatest(0, round(20 * random() - 5) / 10));

INSERT INTO repos.scans (
    subject, scanned_at, revision, evidence,
    agents_md, readme, tests, ci, linter, deps_manifest, dev_env, type_config, license, contributing, pre_commit, size
)
SELECT
    slug,
    now() - (:scans - scan + random()) * interval '1 day' AS scanned_at,
    md5(slug || scan) || '01234567',
    '{"readme": "README.md", "tests": "tests/test_main.py", "ci": ".github/workflows/ci.yml", "size": "310 files",
      "linter": "pyproject.toml (tool.ruff)", "deps_manifest": "pyproject.toml", "license": "LICENSE"}',
    some_pass(), some_pass(), some_pass(), some_pass(), some_pass(), some_pass(),
    some_pass(), some_pass(), some_pass(), some_pass(), some_pass(), some_pass()
FROM repos.subjects CROSS JOIN generate_series(1, :scans) AS scan
ORDER BY scanned_at;

CREATE SCHEMA plain;
CREATE TABLE plain.repos AS SELECT id, slug, name, category FROM repos.subjects;
ALTER TABLE plain.repos ADD PRIMARY KEY (id);
CREATE TABLE plain.scans AS SELECT * FROM repos.scans ORDER BY id;
CREATE INDEX latest ON plain.scans (subject_id, scanned_at DESC, id DESC) INCLUDE (
    agents_md, readme, tests, ci, linter, deps_manifest, dev_env, type_config, license, contributing, pre_commit, size,
    revision
);

CREATE TABLE plain.weights AS
SELECT blended.*
FROM (
    SELECT jsonb_object_agg(signal, share) AS shares
    FROM (
        SELECT signal, avg(share) AS share
        FROM (
            SELECT
                weight.key AS signal,
                weight.value::float8 / sum(weight.value::float8) OVER (PARTITION BY model.key) AS share
            FROM repos.formula, jsonb_each(params -> 'models') AS model, jsonb_each(model.value) AS weight
        ) AS of_models
        GROUP BY signal
    ) AS of_signals
) AS together
CROSS JOIN jsonb_populate_record(NULL::plain.scans, together.shares) AS blended;

CREATE VIEW plain.leaderboard AS
SELECT
    CASE
        WHEN score IS NOT NULL THEN rank() OVER (PARTITION BY category ORDER BY round(score * 1e9) DESC NULLS LAST)
    END AS rank,
    scored.*
FROM (
    SELECT
        slug AS subject,
        name,
        category,
        100 * (
            s.agents_md * w.agents_md + s.readme * w.readme + s.tests * w.tests + s.ci * w.ci + s.linter * w.linter
            + s.deps_manifest * w.deps_manifest + s.dev_env * w.dev_env + s.type_config * w.type_config
            + s.license * w.license + s.contributing * w.contributing + s.pre_commit * w.pre_commit + s.size * w.size
        ) AS score,
        CASE WHEN s.id IS NULL THEN 'no scan' ELSE 'ranked' END AS status,
        1 AS formula_version,
        s.revision,
        s.scanned_at
    FROM plain.weights AS w
    CROSS JOIN plain.repos
    LEFT JOIN LATERAL (
        SELECT * FROM plain.scans
        WHERE subject_id = repos.id AND scanned_at <= statement_timestamp()
        ORDER BY scanned_at DESC, id DESC
        LIMIT 1
    ) AS s ON TRUE
    OFFSET 0
) AS scored
ORDER BY category, rank, subject;
