#!/usr/bin/env bash
set -euo pipefail

printf '\n== Repository readiness, of this very repository\n\n'
psql -Xq -o /dev/null -v ON_ERROR_STOP=1 -c "SELECT merit.create_board('repos', 'repo_readiness')"
echo '$ merit scan --board repos --subject merit .'
merit scan --board repos --subject merit .

printf '\nThe scan is on a board now, beside a made-up repository that was given as a listing of files:\n'
psql -Xq -v ON_ERROR_STOP=1 -P pager=off <<'SQL'
\o /dev/null
SELECT repos.record_scan(repos.add_subject('made-up/sketch'), '[
    {"path": "README.md", "size": 420}, {"path": "go.mod", "size": 40}, {"path": "main_test.go", "size": 900}
]');
\o
SELECT rank, subject, round(score::numeric, 1) AS score FROM repos.leaderboard;
SQL
