# shellcheck shell=bash
# Measuring side by side. A "measure" below is a shell command that prints a cost in milliseconds.
set -euo pipefail
shopt -s inherit_errexit
# shellcheck source=scripts/server.sh
source scripts/server.sh

ROUNDS=${ROUNDS:-5}
FEWEST_ROUNDS=${FEWEST_ROUNDS:-3}
SECONDS_EACH=${SECONDS_EACH:-2}
[[ -z ${QUICK:-} ]] || SECONDS_EACH=1
WORK=$(mktemp -d "$SCRATCH/work.XXXXXX")

# scaled N: N, or in a quick run N over QUICK_DIVISOR, which a benchmark that is slow to load may raise.
QUICK_DIVISOR=10
scaled() { if [[ -n ${QUICK:-} ]]; then echo $(($1 / QUICK_DIVISOR)); else echo "$1"; fi; }

# per_call FILE [PGBENCH_OPTION...]: the time between two calls of a pgbench script, over all its clients.
per_call() {
  local script=$1
  shift
  pgbench --no-vacuum --time "$SECONDS_EACH" --file "$script" "$@" | awk '/^tps/ { print 1000 / $3 }'
}

# latency QUERY [simple | prepared [PGBENCH_OPTION...]]: one client that repeats a query.
latency() {
  echo "$1" >"$WORK/query.sql"
  per_call "$WORK/query.sql" --protocol "${2:-simple}" "${@:3}"
}

# elapsed COMMAND...: one run of any command.
elapsed() {
  local start=$EPOCHREALTIME
  "$@" >/dev/null
  awk -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { print 1000 * (end - start) }'
}

# beside_open_transaction COMMAND...: runs it while another connection keeps every dead row from being removed.
beside_open_transaction() {
  coproc holder { sql; }
  echo 'BEGIN; SELECT pg_current_xact_id();' >&"${holder[1]}"
  read -r _ <&"${holder[0]}"
  "$@"
  echo '\quit' >&"${holder[1]}"
  wait
}

# same_rows QUERY QUERY: stops the run unless both give the same rows, and some. Round what is float.
same_rows() {
  local verdict
  verdict=$(sql -c "WITH a AS ($1), b AS ($2) SELECT EXISTS (TABLE a)
    AND NOT EXISTS ((TABLE a EXCEPT ALL TABLE b) UNION ALL (TABLE b EXCEPT ALL TABLE a))")
  [[ $verdict == t ]] || {
    printf 'results differ:\n  %s\n  %s\n' "$1" "$2" >&2
    exit 1
  }
}

# race WHAT TARGET MEASURE BASELINE_MEASURE: alternates the two, and prints their median times and the ratio of those.
# TARGET ">=2" asks for twice the baseline's speed, and "<=1.5" for at most 1.5 times its time.
# It stops at FEWEST_ROUNDS if a round takes over ten seconds, or if every round is far to one side of the target.
race() {
  local round ours theirs pairs='' start=$SECONDS
  for ((round = 1; round <= ROUNDS; round++)); do
    ours=$(eval "$3")
    theirs=$(eval "$4")
    pairs+="$ours $theirs"$'\n'
    [[ -z ${QUICK:-} ]] || break
    if ((round >= FEWEST_ROUNDS)); then
      ((SECONDS - start <= 10 * round)) || break
      [[ $(awk -v target="$2" -v asks=margin -f bench/race.awk <<<"${pairs%$'\n'}") == near ]] || break
    fi
  done
  awk -v what="$1" -v target="$2" -f bench/race.awk <<<"${pairs%$'\n'}"
}

# within WHAT FIGURE LIMIT UNIT: a row for a figure that has a limit, not a baseline.
within() {
  awk -v what="$1" -v figure="$2" -v limit="$3" -v unit="$4" 'BEGIN {
    printf "%-66s %9.0f %s %30s %9s  %s\n", what, figure, unit, "", "<" limit " " unit, figure < limit ? "met" : "missed" }'
}

# memory WHAT COMMAND...: the most private memory that any backend has while the command runs, against 100 MB.
memory() {
  local what=$1 postmaster job peak=0 now
  shift
  postmaster=$(head -n 1 "$SCRATCH/main/postmaster.pid")
  "$@" >/dev/null &
  job=$!
  while kill -0 "$job" 2>/dev/null; do
    # shellcheck disable=SC2002,SC2046 # One path for each child.
    now=$(cat $(sed -E 's|([0-9]+)|/proc/\1/status|g' "/proc/$postmaster/task/$postmaster/children") 2>/dev/null |
      awk '/^RssAnon/ && $2 > most { most = $2 } END { print most + 0 }') || true
    ((now <= peak)) || peak=$now
    sleep 0.01
  done
  wait "$job"
  within "$what" $((peak / 1024)) 100 MB
}
