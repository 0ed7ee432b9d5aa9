#!/usr/bin/env bash
# Every documented read and write of every method: on a small board, a usual one, one ten times that, and one with ten
# times the subjects again; beside a long-open transaction; and as a new connection's first statement.
# The table gets the worst ratios, and survey.txt in the build folder all the times.
# shellcheck source=bench/lib.sh
source bench/lib.sh
export PGDATABASE=survey

QUICK_DIVISOR=20

# load SUBJECTS ROWS
load() { sql -v subjects="$1" -v events="$2" -f bench/survey/calls.sql >/dev/null; }

# time_all NAME [TRIES [BEFORE_EACH]]
time_all() {
  sql -c "SELECT format(E'${3:-}\nSELECT %L, milliseconds(%L, ${2:-3});', method || ' ' || name, statement) FROM calls
    ORDER BY method, name COLLATE \"C\"" | sql >"$WORK/$1"
}

# on_board NAME SUBJECTS ROWS
on_board() { fresh_database survey && load "$2" "$3" && time_all "$1"; }

sql -d postgres -c 'ALTER SYSTEM SET autovacuum = off' -c 'SELECT pg_reload_conf()' >/dev/null
trap "sql -d postgres -c 'ALTER SYSTEM RESET autovacuum' -c 'SELECT pg_reload_conf()' >/dev/null" EXIT
on_board small 10 1000
on_board usual "$(scaled 1000)" "$(scaled 20000)"
time_all first 1 '\\connect'

# The two large boards load side by side, and are timed one after the other.
fresh_database survey
fresh_database wide
PGDATABASE=wide load "$(scaled 100000)" "$(scaled 200000)" &
load "$(scaled 10000)" "$(scaled 200000)"
wait $!
time_all large
PGDATABASE=wide time_all wide
sql -c 'DROP DATABASE wide'

fresh_database survey
beside_open_transaction eval "load $(scaled 1000) $(scaled 20000) && time_all open"
sql -d postgres -c 'DROP DATABASE survey'

(
  echo 'call|small ms|usual ms|large ms|wide ms|beside an open transaction ms|first on a connection ms'
  paste -d'|' "$WORK"/{small,usual,large,wide,open,first} | cut -d'|' -f1,2,4,6,8,10,12
) >"$BUILD_DIR/survey.txt"

# worst WHAT TARGET COLUMN BASELINE_COLUMN [METHOD]. Calls under 10 ms are timed too roughly to compare, but a quick
# run may have none so long.
worst() {
  local call times
  IFS='|' read -r call times < <(awk -F'|' -v ours="$3" -v theirs="$4" -v method="^${5:-}" -v least="$(scaled 10)" '
    NR > 1 && $1 ~ method && $ours >= least && $ours / $theirs > most { most = $ours / $theirs; row = $1 "|" $ours " " $theirs }
    END { print row }' "$BUILD_DIR/survey.txt")
  awk -v what="$1: $call" -v target="$2" -f bench/race.awk <<<"$times"
}
for method in sql/methods/*; do
  worst 'worst at 10x' '<=15' 4 3 "${method##*/}"
done
worst 'worst at 10x the subjects alone' '<=15' 5 4
worst 'worst beside an open transaction' '<=2' 6 3
