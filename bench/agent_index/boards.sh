# shellcheck shell=bash
# Gives a benchmark the board `big`, of 10M votes. A run loads it once, and keeps a copy for the next that asks.
votes=$(scaled 10000000)

# make_board NAME SUBJECTS VOTES
make_board() { sql -v board="$1" -v subjects="$2" -v votes="$3" -f bench/agent_index/board.sql >/dev/null; }

if [[ -z $(sql -c "SELECT 1 FROM pg_database WHERE datname = 'big_board'") ]]; then
  sql -f bench/fill.sql
  make_board big 100 "$votes"
  sql -d postgres -c "CREATE DATABASE big_board TEMPLATE $PGDATABASE STRATEGY file_copy"
else
  sql -d postgres -c "DROP DATABASE $PGDATABASE" -c "ALTER DATABASE big_board RENAME TO $PGDATABASE"
fi
