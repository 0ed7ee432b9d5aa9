# shellcheck shell=bash
# shellcheck source=test/support/tap.sh
source test/support/tap.sh

sql -c 'CREATE TABLE kept AS SELECT merit.summarize(1e9 + sqrt(n), n) AS s FROM generate_series(1, 100) AS n' \
  -c 'CREATE TABLE loaded (s merit.summary)'

# load EXPRESSION: sends these bytes as a summary's binary form, and prints the SQLSTATE of any error.
load() {
  sql -c "COPY (SELECT $1 FROM kept, merit.summary_send(s) AS bytes) TO STDOUT (FORMAT binary)" >"$WORK/copy"
  sql -v VERBOSITY=sqlstate -c 'COPY loaded FROM STDIN (FORMAT binary)' <"$WORK/copy" 2>&1 | awk '{ print $2 }' || true
}

is "$(load bytes)$(sql -c 'SELECT kept.s::text = loaded.s::text FROM kept, loaded')" t 'binary I/O is exact'
is "$(load 'substr(bytes, 1, 30)')" 08P01 'truncated'
is "$(load "bytes || 'x'")" 22P03 'too long'
is "$(load 'set_byte(bytes, 0, 2)')" 22P03 'another version'
is "$(load 'set_byte(bytes, 9, 255)')" 22P03 'a negative weight'
done_testing
