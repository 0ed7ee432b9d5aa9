#!/usr/bin/env bash
# Every documented read and write of every method, on a small board, a usual one and one ten times that.
# A row gives the small board's time in its name, and holds the large board to 15 times the usual one's.
# shellcheck source=bench/lib.sh
source bench/lib.sh

# time_all NAME SUBJECTS ROWS
time_all() {
  fresh_database survey
  sql -d survey -v subjects="$2" -v rows="$3" -f bench/survey/calls.sql >/dev/null
  sql -d survey -c "SELECT format('SELECT %L, milliseconds(%L);', method || ' ' || name, statement) FROM calls
    ORDER BY method, name COLLATE \"C\"" | sql -d survey >"$WORK/$1"
  sql -c 'DROP DATABASE survey'
}

sql -c 'ALTER SYSTEM SET autovacuum = off' -c 'SELECT pg_reload_conf()' >/dev/null
trap "sql -c 'ALTER SYSTEM RESET autovacuum' -c 'SELECT pg_reload_conf()' >/dev/null" EXIT
time_all small 10 1000
time_all usual "$(scaled "${SUBJECTS:-1000}")" "$(scaled 20000)"
time_all large "$(scaled $((10 * ${SUBJECTS:-1000})))" "$(scaled 200000)"

paste -d'|' "$WORK"/{small,usual,large} | while IFS='|' read -r what small _ usual _ large; do
  awk -v what="$what ($(printf %.1f "$small") ms small)" -v target='<=15' -f bench/race.awk <<<"$large $usual"
done
