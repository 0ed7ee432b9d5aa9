# shellcheck shell=bash
# Through PgBouncer in transaction mode, where each transaction may land on another backend.
# shellcheck source=test/support/ops.sh
source test/support/ops.sh

make_boards
pool=6432
echo '"postgres" ""' >"$SCRATCH/pool.users"
cat >"$SCRATCH/pool.ini" <<INI
[databases]
* = host=$SCRATCH port=$PGPORT
[pgbouncer]
unix_socket_dir = $SCRATCH
listen_port = $pool
auth_type = trust
auth_file = $SCRATCH/pool.users
pool_mode = transaction
default_pool_size = 3
server_round_robin = 1
server_check_delay = 3600
pidfile = $SCRATCH/pool.pid
logfile = $SCRATCH/pool.log
INI
chmod a+r "$SCRATCH"/pool.*
PATH=$PATH:/usr/sbin as_server pgbouncer --quiet --daemon "$SCRATCH/pool.ini"
trap 'kill "$(<"$SCRATCH/pool.pid")"; clean_up' EXIT
eventually pg_isready --quiet -p $pool

cat >"$WORK/vote.sql" <<'SQL'
\set visitor random(1, 5)
SELECT of_agent_index.import_vote(some_subject(), 1, 'v' || :visitor, '2026-01-03 UTC');
SQL
echo 'SELECT feed_all(20)' >"$WORK/feed.sql"
echo "SELECT * FROM on_each_board('SELECT count(*) FROM @.leaderboard')" >"$WORK/read.sql"
pgbench -p $pool --no-vacuum --client 12 --transactions 60 --protocol extended --random-seed 1 \
  --file "$WORK/vote.sql@20" --file "$WORK/read.sql@1" >"$WORK/votes" 2>&1 &
pgbench -p $pool --no-vacuum --transactions 30 --file "$WORK/feed.sql" >"$WORK/feeds" 2>&1
wait $!
is "$(grep -ho 'processed: [0-9]*/.*' "$WORK/votes" "$WORK/feeds" | xargs)" 'processed: 720/720 processed: 30/30' \
  '13 clients share three backends'
is "$(sql -c "SELECT count(*) FROM of_agent_index.votes WHERE cast_at = '2026-01-03 UTC'")" 35 \
  'five visitors have one vote on each of seven subjects'
is "$(verified -p $pool)" ok 'every board verifies'

# on_each_backend QUERY: the distinct answers of the pool's backends, which it hands out in turn.
on_each_backend() {
  local answers
  answers=$(for _ in {1..6}; do sql -p $pool -c "SELECT pg_backend_pid(), ($1)"; done | sort -u)
  echo "$(wc -l <<<"$answers") backends: $(cut -d'|' -f2- <<<"$answers" | sort -u)"
}
fill_pool() {
  for _ in 1 2 3; do sql -p $pool -c 'SELECT pg_sleep(0.3)' >/dev/null & done
  wait
  holds "count(*) = 4 FROM pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend'"
}
eventually fill_pool

versions="SELECT string_agg(DISTINCT answer, ' ') FROM on_each_board('SELECT max(formula_version) FROM @.leaderboard')"
is "$(on_each_backend "$versions")" '3 backends: 1' 'each backend has read every board'
each_board "SELECT @.revise_formula(\$1, 'A test.')" >/dev/null
is "$(on_each_backend "$versions")" '3 backends: 2' 'and sees a revision from another connection at once'

vote="SELECT of_agent_index.vote('s1', 1, '198.51.100.7', new_name())"
is "$(on_each_backend "$vote")" '3 backends: counted' 'each has judged a vote'
sql -c "SELECT of_agent_index.revise_formula('{\"address_limit\": 2}', 'A test.')" >/dev/null
is "$(on_each_backend "$vote")" '3 backends: flagged' 'and judges the next by the revised rules'

# The new boards have the old names, but another key and the first formula.
hash="SELECT of_agent_index.visitor_hash('someone')"
on_each_backend "$hash" >/dev/null
sql -c 'SELECT merit.drop_board(board, board) FROM fixtures' -c 'SET client_min_messages = warning' \
  -c 'DROP SCHEMA public CASCADE' -c 'CREATE SCHEMA public' -f test/support/every_board.sql >/dev/null
is "$(on_each_backend "$versions")" '3 backends: 1' 'boards that are dropped and made again are read afresh'
is "$(on_each_backend "$hash")" "3 backends: $(sql -c "$hash")" 'under their new key'
is "$(on_each_backend "SELECT feed_all(100) IS NULL") $(verified)" '3 backends: f ok' 'and take new rows'
done_testing
