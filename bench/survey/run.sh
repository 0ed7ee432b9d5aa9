#!/usr/bin/env bash
# Every documented read and write of every method, on a small board, a usual one and one ten times that.
# The table gets each method's worst growth, and survey.txt in the build folder all the times.
# shellcheck source=bench/lib.sh
source bench/lib.sh

# time_all NAME SUBJECTS ROWS
time_all() {
  fresh_database survey
  sql -d survey -v subjects="$2" -v events="$3" -f bench/survey/calls.sql >/dev/null
  sql -d survey -c "SELECT format('SELECT %L, milliseconds(%L);', method || ' ' || name, statement) FROM calls
    ORDER BY method, name COLLATE \"C\"" | sql -d survey >"$WORK/$1"
  sql -c 'DROP DATABASE survey'
}

sql -c 'ALTER SYSTEM SET autovacuum = off' -c 'SELECT pg_reload_conf()' >/dev/null
trap "sql -c 'ALTER SYSTEM RESET autovacuum' -c 'SELECT pg_reload_conf()' >/dev/null" EXIT
time_all small 10 1000
time_all usual "$(scaled "${SUBJECTS:-1000}")" "$(scaled 20000)"
time_all large "$(scaled $((10 * ${SUBJECTS:-1000})))" "$(scaled 200000)"

(echo 'call|small ms|usual ms|large ms' && paste -d'|' "$WORK"/{small,usual,large} | cut -d'|' -f1,2,4,6) >"$BUILD_DIR/survey.txt"

# Calls under a millisecond are timed too roughly to compare.
awk -F'|' 'NR > 1 && $3 >= 1 { split($1, word, " "); method = word[1]
    if ($4 / $3 > worst[method]) { worst[method] = $4 / $3; row[method] = $1 "|" $4 " " $3 } }
  END { for (method in row) print row[method] }' "$BUILD_DIR/survey.txt" | sort | while IFS='|' read -r what times; do
  awk -v what="Worst growth at 10x: $what" -v target='<=15' -f bench/race.awk <<<"$times"
done
