-- The examples of docs/methods/repo-readiness.md. The repositories are made up.
SELECT merit.create_board('repos', 'repo_readiness');
SELECT repos.add_subject('acme/rocket'), repos.add_subject('acme/sketch');

SELECT repos.record_scan('acme/rocket', '[
    {"path": "README.md", "size": 2400},
    {"path": "AGENTS.md", "size": 350},
    {"path": "pyproject.toml", "size": 12, "text": "[tool.ruff]\n"},
    {"path": "tests/test_launch.py", "size": 900}
]', revision => 'v1.0');

SELECT signal, pass, evidence FROM repos.signals WHERE subject = 'acme/rocket' AND pass > 0;

SELECT rank, subject, round(score::numeric, 1) AS score, status, revision FROM repos.leaderboard;

SELECT model, round(score::numeric, 1) AS score, rank FROM repos.model_scores;

SELECT signal, round(gain::numeric, 1) AS gain FROM repos.improvements
WHERE subject = 'acme/rocket' AND model = 'devin' LIMIT 3;

SELECT repos.record_signals('acme/sketch', '{
    "agents_md": 0, "readme": 0.3, "tests": 0, "ci": 0, "linter": 0, "deps_manifest": 1,
    "dev_env": 0, "type_config": 1, "license": 1, "contributing": 0, "pre_commit": 0, "size": 0.9
}');

SELECT repos.revise_formula('{"models": {"in-house": {
    "agents_md": 2, "readme": 1, "tests": 2, "ci": 1, "linter": 1, "deps_manifest": 1,
    "dev_env": 1, "type_config": 1, "license": 0, "contributing": 0, "pre_commit": 0, "size": 0
}}}', 'Add our own agent.');

SELECT subject, round(score::numeric, 1) AS score, rank FROM repos.model_scores WHERE model = 'in-house';

SELECT merit.drop_board('repos', 'repos');
