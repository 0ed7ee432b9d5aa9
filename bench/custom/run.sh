#!/usr/bin/env bash
# A custom board of three components: its leaderboard, with and without a half-life, and its intake.
# shellcheck source=bench/lib.sh
source bench/lib.sh
here=bench/custom

sql -f $here/load.sql -v subjects=1000 -v size="$(scaled 10000000)" -f $here/plain.sql >/dev/null

# half_life JSON: of the stars. The first one makes the cache.
half_life() {
  sql -c "SELECT shops.revise_formula('{\"components\": {\"stars\": {\"half_life\": $1}}}', 'Decay.')" >/dev/null
}
memory 'rebuild: backend memory' half_life '"30 days"'
sql -c 'VACUUM ANALYZE'

# The baseline runs at its best: in parallel, with room to hash, and without compiling.
plain() { PGOPTIONS='-c work_mem=256MB -c jit=off' "$@"; }

# leaderboards WHAT TARGET HALF_LIFE_IN_SECONDS
leaderboards() {
  local as_of
  as_of=$(sql -c 'SELECT now()')
  plain same_rows "SELECT rank, subject, round(score::numeric, 6) FROM shops.leaderboard_at('$as_of')" \
    "SELECT rank, subject, round(score::numeric, 6) FROM plain_leaderboard('$as_of', $3)"
  race "$1, against plain SQL" "$2" \
    "latency 'SELECT * FROM shops.leaderboard'" \
    "plain elapsed sql -c \"SELECT * FROM plain_leaderboard('$as_of', $3)\""
  memory "$1: backend memory" sql -c 'TABLE shops.leaderboard'
}

leaderboards 'leaderboard with a half-life' '>=20' $((30 * 86400))
half_life null
leaderboards 'leaderboard' '>=50' NULL
memory 'recompute: backend memory' sql -c 'SELECT * FROM shops.recompute()'

# writers STATEMENT: 8 clients that do not wait for the disk, which would hide the cost of the statement.
writers() {
  printf '%s\n' '\set n random(1, 1000)' "$1" >"$WORK/write.sql"
  PGOPTIONS='-c synchronous_commit=off' per_call "$WORK/write.sql" --client 8 --jobs 2 -M prepared
}
measure() { writers "SELECT live.measure('shop' || :n, 'stars', 7, key => gen_random_uuid()::text)"; }
bare_insert() {
  writers "INSERT INTO plain_measurements (subject, subject_id, series, component, value, measured_at, recorded_at, key)
    VALUES ('shop' || :n, :n, :n, 'stars', 7, now(), now(), gen_random_uuid()::text)"
}
race 'measure with a key, against a bare INSERT' '>=0.5' measure bare_insert
