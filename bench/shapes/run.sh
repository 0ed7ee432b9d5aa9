#!/usr/bin/env bash
# Every method's leaderboard against its plain SQL where a cache has little to give: on a small board, as a new
# connection's first query, and on many subjects with a few rows each.
# shellcheck source=bench/lib.sh
source bench/lib.sh

# Each of these takes SUBJECTS ROWS, loads a board, and names its leaderboard in `live` and the baseline in `plain`.
agent_index() {
  sql -f bench/fill.sql -v board=agents -v subjects="$1" -v votes="$2" -v most_releases=4 \
    -f bench/agent_index/board.sql -f bench/agent_index/by_hand.sql -c 'CALL index_for_plain_query()'
  live='SELECT * FROM agents.leaderboard' plain=$(sql -c 'SELECT agents.plain_query()')
}

agent_pulse() {
  local batch="made_up_batch(n * 1000, 1000, $2, now(), 30, $1)"
  sql -f bench/agent_pulse/plain.sql -f bench/agent_pulse/reports.sql -c "CALL make_board('pulse', $1)" \
    -c 'INSERT INTO plain.subjects (slug) SELECT slug FROM pulse.subjects' \
    -c "INSERT INTO plain.verified VALUES ('made-up-1')" -c 'ANALYZE plain.subjects' \
    -c "SELECT pulse.ingest(batch), plain.ingest(batch) FROM generate_series(1, $2 / 1000) AS n, $batch AS batch"
  live='SELECT * FROM pulse.leaderboard'
  plain="SELECT * FROM plain.leaderboard(now() - interval '720 hours', now(), 14 * 86400, '{1,1,1,1,1,1}')"
}

agent_pick() {
  sql -v subjects="$1" -v traces="$2" -v events=$(($2 / 5)) -v runs=$(($2 / 50)) -v votes=$(($2 / 50)) \
    -f bench/agent_pick/load.sql -f bench/agent_pick/plain_leaderboard.sql
  live='SELECT rank, subject, score FROM pick.leaderboard' plain='SELECT * FROM plain_leaderboard(now())'
}

repo_readiness() {
  sql -v repos="$1" -v scans=$(($2 / $1)) -f bench/repo_readiness/load.sql
  live='SELECT * FROM repos.leaderboard' plain='SELECT * FROM plain.leaderboard'
}

custom() {
  sql -v subjects="$1" -v size="$2" -f bench/custom/load.sql -f bench/custom/plain.sql -c 'SELECT shops.rebuild()'
  live='SELECT rank, subject, score FROM shops.leaderboard' plain='SELECT * FROM plain_leaderboard(now(), NULL)'
}

# load METHOD SUBJECTS ROWS
load() {
  local columns='rank, subject, round(score::numeric, 6)'
  fresh_database shapes
  "$@" >/dev/null
  sql -c 'VACUUM ANALYZE'
  same_rows "SELECT $columns FROM ($live) AS board" "SELECT $columns FROM ($plain) AS board"
}

first_query() { latency "$1" simple --connect; }

# Only the baseline is spared compiling. Both have the server's default memory.
unhindered() { PGOPTIONS='-c jit=off' "$@"; }

export PGDATABASE=shapes
wide=$(scaled 100000)
for method in agent_index agent_pulse agent_pick repo_readiness custom; do
  load $method 10 1000
  # A second holds dozens of new connections, or a thousand reads.
  SECONDS_EACH=1 race "$method, 10 subjects and 1,000 rows / plain SQL" '>=1' \
    "latency \"\$live\"" "unhindered latency \"\$plain\""
  SECONDS_EACH=1 race "$method, those on a new connection / plain SQL" '>=1' \
    "first_query \"\$live\"" "unhindered first_query \"\$plain\""
  load $method "$wide" $((3 * wide))
  race "$method, $wide subjects with 3 rows each / plain SQL" ">=$([[ $method == custom ]] && echo 1.5 || echo 1)" \
    "latency \"\$live\"" "unhindered latency \"\$plain\""
done
sql -d postgres -c 'DROP DATABASE shapes'
