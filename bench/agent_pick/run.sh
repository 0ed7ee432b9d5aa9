#!/usr/bin/env bash
# AgentPick: the leaderboard, and the intake of its two busiest logs.
# shellcheck source=bench/lib.sh
source bench/lib.sh
here=bench/agent_pick
QUICK_DIVISOR=20

memory 'loading all four logs' sql -f $here/load.sql -v subjects=200 \
  -v traces="$(scaled 10000000)" -v events="$(scaled 2000000)" -v runs="$(scaled 200000)" -v votes="$(scaled 50000)"
sql -f $here/plain_leaderboard.sql -v veteran="$(scaled 1000000)" -f $here/writes.sql -c 'VACUUM ANALYZE' >/dev/null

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
  writers "INSERT INTO plain.traces (subject, subject_id, latency_ms, status, result_count, quality, cost_usd, called_at,
    recorded_at, trace_id) VALUES ('api' || :n, :n, 120.5, 200, 10, 1, 0.001, now(), now(), $id)"
}
race 'log_trace, against a bare INSERT' '>=0.7' log_trace bare_insert

# report SCHEMA AGENT
report() { writers "SELECT $1.log_telemetry('api' || :n, $2, $id, TRUE, 'search', 120.5)"; }
for schema in live plain; do
  sql -c "SELECT $schema.log_telemetry('api1', name, 'probe', TRUE, 'search', 1) FROM live.agents" >/dev/null
done
same_rows "SELECT agent, round(reputation::numeric, 12), flag FROM live.telemetry WHERE trace_id = 'probe'" \
  "SELECT agent, round(reputation::numeric, 12), flag FROM plain.telemetry WHERE trace_id = 'probe'"
any_agent="'agent' || :n" veteran="'veteran'"
race 'log_telemetry, against PL/pgSQL' '>=2' "report live \"$any_agent\"" "report plain \"$any_agent\""
race 'log_telemetry, million-event agent against new one' '<=1' \
  "report live \"$veteran\"" "report live \"'newcomer\$RANDOM'\""
