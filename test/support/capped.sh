# shellcheck shell=bash
# For tests of what a call may cost. They measure the backend's processor time, which a busy machine does not stretch.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh

sql -c "CREATE FUNCTION cpu_ms() RETURNS bigint LANGUAGE sql RETURN (
  SELECT 10 * (field[14]::bigint + field[15]::bigint)
  FROM string_to_array(pg_read_file('/proc/self/stat'), ' ') AS field)"

# capped MEGABYTES MILLISECONDS STATEMENT [SETTING]: prints the statement's SQLSTATE, and whether it took too long.
# Its backend can have that much private memory. What it wrote is undone.
capped() {
  local bytes=$(($1 * 1024 * 1024)) milliseconds=$2
  # The sanitizer reserves terabytes of addresses, and slows every step.
  [[ -z ${SERVER_PRELOAD:-} ]] || bytes=unlimited milliseconds=$((10 * milliseconds))
  psql -XqAt 2>"$WORK/error" <<SQL | tail -n 1
SELECT pg_backend_pid() AS pid, cpu_ms() AS before \gset
\set cap 'prlimit --data=$bytes --pid ' :pid
COPY (SELECT WHERE FALSE) TO PROGRAM :'cap';
\if :ERROR
  \echo could not cap the memory
  \quit
\endif
BEGIN;
${4:+SET LOCAL $4;}
$3;
\set state :SQLSTATE
ROLLBACK;
SELECT concat(:'state', ' after ' || CASE WHEN used > $milliseconds THEN used END || ' ms')
FROM (SELECT cpu_ms() - :before AS used) AS cost;
SQL
}
