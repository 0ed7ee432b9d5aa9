#!/usr/bin/env bash
# Usage: first_example.sh <README.md
# Runs the README's first block of SQL, and then the command, on the server that psql reaches.
set -euo pipefail

awk '/^```/ { if (inside) exit; inside = /sql/; next } inside' | psql -Xq -v ON_ERROR_STOP=1 >/dev/null
board=$(psql -XAtc 'SELECT name FROM merit.boards LIMIT 1')
[[ $(psql -XAtc "SELECT count(score) FROM $board.leaderboard") -gt 0 ]]
[[ $(merit --version) == *"$(psql -XAtc "SELECT extversion FROM pg_extension WHERE extname = 'merit'")" ]]
