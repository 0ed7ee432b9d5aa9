# shellcheck shell=bash
# For the tests in test/ops, which start servers of their own beside the scratch cluster.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh

own_clusters=()

stop_server() { as_server pg_ctl stop -s -w -t 300 -m "${2:-fast}" -D "$SCRATCH/$1"; }

clean_up() {
  local name
  jobs -p | xargs --no-run-if-empty kill 2>/dev/null || true
  for name in "${own_clusters[@]}"; do
    stop_server "$name" immediate 2>/dev/null || true
    rm -rf "${SCRATCH:?}/$name" "$SCRATCH/$name.log"
  done
}
trap clean_up EXIT

# own_cluster NAME PORT [SETTING...]: a cluster that lasts as long as the test, with the test's database, empty.
own_cluster() {
  own_clusters+=("$1")
  new_cluster "$@"
  sql -p "$2" -d postgres -c "CREATE DATABASE $PGDATABASE"
}

# A fed board of every method, published once.
make_boards() {
  sql -c 'SET client_min_messages = warning' -c 'CREATE EXTENSION IF NOT EXISTS merit' \
    -f test/support/every_board.sql -f test/support/every_read.sql >/dev/null
  each_board 'SELECT @.publish()' >/dev/null
}

# each_board QUERY [PSQL_ARGUMENT...]: the distinct answers to a query, in which @ stands for a board.
each_board() {
  sql "${@:2}" -v query="$1" <<<"SELECT DISTINCT answer FROM on_each_board(:'query') ORDER BY 1"
}

# verified [PSQL_ARGUMENT...]: "ok", or the items of verify() that fail.
# shellcheck disable=SC2120
verified() {
  each_board "SELECT coalesce(string_agg(item, ', ') FILTER (WHERE NOT ok), min('ok')) FROM @.verify()" "$@"
}

# state MOMENT [PSQL_ARGUMENT...]: a digest of each table, and of each read that can be made at a given moment.
state() {
  sql "${@:2}" -c 'SELECT * FROM every_table()' -c "SELECT * FROM every_read('$1') WHERE NOT live"
}

# same HAVE WANT DESCRIPTION: `is` for long output, which must not be empty.
same() { is "$(diff <(echo "$1") <(echo "${2:-some output}") | head -n 20)" '' "$3"; }

# eventually COMMAND...: waits for success, and fails after two minutes.
eventually() {
  local deadline=$((SECONDS + 120))
  until "$@"; do
    ((SECONDS < deadline)) || {
      echo "gave up waiting for: $*" >&2
      return 1
    }
    sleep 0.1
  done
}

# holds CONDITION [PSQL_ARGUMENT...]
holds() { [[ $(sql "${@:2}" -c "SELECT $1") == t ]]; }

# Seven votes at one moment. While a board remembers them, the seventh again is a duplicate and an eighth a burst.
vote_in_haste() {
  sql -c "SELECT of_agent_index.import_vote('s' || n, 1, 'hasty', '2026-01-03 UTC') FROM generate_series(1, 7) AS n" >/dev/null
}
# shellcheck disable=SC2120
vote_again() {
  sql "$@" -c "SELECT of_agent_index.import_vote('s' || n, 1, 'hasty', '2026-01-03 UTC')
    FROM generate_series(7, 8) AS n" | xargs
}

no_crashes() {
  is "$(cd "$SCRATCH" && grep -E 'terminated by signal|PANIC|WARNING: .*(leak|not closed|still active)' \
    "${own_clusters[@]/%/.log}")" '' 'no server crashed or leaked a resource'
}
