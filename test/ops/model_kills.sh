# shellcheck shell=bash
# "merit classify" and "merit judge", killed at every step. The next run finishes, and pays again only for what was open.
# shellcheck source=test/support/ops.sh
source test/support/ops.sh
# shellcheck source=test/methods/agent_pulse/support.sh
source test/methods/agent_pulse/support.sh

start_model 0.01
use_model '{parallel: 2}'
items=120
most_open=4 # twice parallel

new_board pulse '{"verification_reports": 1}'
mapfile -t texts < <(seq $items | sed 's/.*/Anvil is fast &/; 0~10s/$/ @refusal/')
post "${texts[@]}"
sql -c "SELECT merit.create_board('apis', 'agent_pick')" -c "SELECT apis.add_subject('findly')" \
  -c "SELECT apis.add_query('news', text) FROM pulse.reports" \
  -c "SELECT apis.log_benchmark('findly', 'tester', text, text, 5) FROM pulse.reports" >/dev/null

sessions="FROM pg_stat_activity WHERE application_name = 'merit' AND datname = current_database()"
kill_run() {
  kill -KILL "$run" 2>/dev/null || true
  wait "$run" 2>/dev/null || true
  kills=$((kills + 1))
}
start_run() {
  eventually holds "NOT EXISTS (SELECT $sessions)"
  merit "$@" --config "$WORK/merit.json" &>/dev/null &
  run=$!
}

# killed_at_lock TABLE COMMAND...: killed while it waits to use that table.
killed_at_lock() {
  coproc holder { sql; }
  local holding=$!
  echo "BEGIN; LOCK $1 IN ${mode:-SHARE} MODE; SELECT 1;" >&"${holder[1]}"
  read -r _ <&"${holder[0]}"
  start_run "${@:2}"
  eventually holds "EXISTS (SELECT $sessions AND wait_event_type = 'Lock')"
  kill_run
  echo '\quit' >&"${holder[1]}"
  wait "$holding"
}

# survives COMMAND BOARD QUEUE_TABLE ANSWER_TABLE
survives() {
  local delay
  kills=0
  forget_requests model
  mode='ACCESS EXCLUSIVE' killed_at_lock "$2.$3" "$1" "$2"
  killed_at_lock "$2.$4" "$1" "$2"
  killed_at_lock "$2.bad_answers" "$1" "$2"
  for delay in 0 0.002 0.005 0.01 0.015 0.02; do
    start_run "$1" "$2"
    await_requests model $(($(requests model) + 1))
    sleep $delay
    kill_run
  done
  start_run "$1" "$2"
  await_requests model $(($(requests model) + 1))
  sql -c "SELECT pg_terminate_backend(pid) $sessions" >/dev/null
  kill_run
  start_run "$1" "$2"
  wait "$run"
  is "$(sql -c "SELECT count(*) FROM $2.$4" -c "SELECT count(*), max(failures) FROM $2.bad_answers" | xargs)" '108 12|1' \
    "$1: after $kills kills, each is stored or set aside once"
  is "$(inputs "map(select(.text // .response | startswith(\"Anvil\"))) | length <= $items + $kills * $most_open")" true \
    "$1: a kill wastes at most $most_open calls"
  is "$(summarised "$1" "$2")" '12 set aside before, status 0' "$1: nothing is left"
  is "$(sql -c "SELECT bool_and(ok) FROM $2.verify()")" t "$1: the board verifies"
}
survives classify pulse reports classifications
survives judge apis benchmark_runs judgements

merit label pulse --post github:1 <<<'anvil speed=1' >/dev/null
killed_at_lock pulse.verifications classify pulse --verify
eventually holds "NOT EXISTS (SELECT $sessions)"
is "$(classify --verify) $(ask 'SELECT passed FROM @.verifications')" 'status 0 t' 'a verdict that was killed is logged once'
done_testing
