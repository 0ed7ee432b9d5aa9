#!/usr/bin/env bash
# AgentPick: the leaderboard, and the intake of its two busiest logs.
# shellcheck source=bench/lib.sh
source bench/lib.sh
here=bench/agent_pick
QUICK_DIVISOR=20

# The traces take longer than all the rest, which a second connection loads meanwhile.
load() {
  sql -v subjects=200 -f $here/board.sql
  sql -v subjects=200 -v traces="$(scaled 10000000)" -f $here/traces.sql &
  sql -v subjects=200 -v events="$(scaled 2000000)" -v runs="$(scaled 200000)" -v votes="$(scaled 50000)" \
    -f $here/agents.sql -f $here/writes.sql
  wait $!
}
memory 'loading all four logs' load
sql -f $here/plain_leaderboard.sql -c 'VACUUM ANALYZE'

# The baseline runs at its best: with room to sort, and without compiling.
plain() { PGOPTIONS='-c work_mem=256MB -c jit=off' "$@"; }
as_of=$(sql -c 'SELECT now()')
plain same_rows "SELECT rank, subject, round(score::numeric, 8) FROM pick.leaderboard_at('$as_of')" \
  "SELECT rank, subject, round(score::numeric, 8) FROM plain_leaderboard('$as_of')"
race 'leaderboard, against plain SQL' '>=100' \
  "latency 'SELECT * FROM pick.leaderboard'" \
  "plain elapsed sql -c 'SELECT * FROM plain_leaderboard(now())'"
memory 'leaderboard, recompute and latency' \
  sql -c 'TABLE pick.leaderboard' -c 'SELECT * FROM pick.recompute()' -c 'TABLE pick.latency'

# writers STATEMENT: 8 clients that do not wait for the disk, which would hide the cost of the statement.
writers() {
  printf '%s\n' '\set n random(0, 199)' "$1" >"$WORK/write.sql"
  PGOPTIONS='-c synchronous_commit=off' per_call "$WORK/write.sql" --client 8 --jobs 2 -M prepared
}
id='gen_random_uuid()::text'
log_trace() { writers "SELECT live.log_trace('api' || :n, 120.5, 200, 10, NULL, 0.001, NULL, $id)"; }
bare_insert() {
  writers "INSERT INTO plain.traces (subject, subject_id, latency_ms, status, result_count, quality, cost_usd,
    called_at, recorded_at, trace_id) VALUES ('api' || :n, :n, 120.5, 200, 10, 1, 0.001, now(), now(), $id)"
}
race 'log_trace, against a bare INSERT' '>=0.7' log_trace bare_insert

report() { writers "SELECT $1.log_telemetry('api' || :n, 'agent' || :n, $id, TRUE, 'search', 120.5)"; }
for schema in live plain; do
  sql -c "SELECT $schema.log_telemetry('api1', name, 'probe', TRUE, 'search', 1) FROM live.agents" >/dev/null
done
probes="subject_id, agent, round(reputation::numeric, 12), flag, formula_version, live"
same_rows "SELECT $probes FROM live.telemetry WHERE trace_id = 'probe'" \
  "SELECT $probes FROM plain.telemetry WHERE trace_id = 'probe'"
race 'log_telemetry, against PL/pgSQL' '>=2' 'report live' 'report plain'
