#!/usr/bin/env bash
# merit benchmark and merit route when they run twice at once, are killed, or lose the database. The board is 0.1.0's.
# shellcheck source=test/support/ops.sh
source test/support/ops.sh
# shellcheck source=test/support/format_1.sh
source test/support/format_1.sh
# shellcheck source=test/methods/agent_pick/support.sh
source test/methods/agent_pick/support.sh

own_cluster routing 5461 'fsync = off'
export PGPORT=5461
upgraded_boards
board=of_agent_pick
is "$(sql -c "SELECT string_agg(role, ' ') FROM unnest('{may_read, may_submit, may_curate}'::text[]) AS role
  WHERE has_function_privilege(role, '$board.log_live_trace(text, float8, int, int, float8)', 'EXECUTE')")" may_curate \
  'an upgrade lets no role below curate log traces'
sql -c 'CREATE ROLE router LOGIN' -c "SELECT merit.grant_access('$board', 'route', 'router')" >/dev/null

runs() { sql -c "SELECT count(*), count(DISTINCT query) FROM $board.benchmark_runs WHERE subject = '$1'"; }
traces() { sql -c "SELECT count(*) FROM $board.traces WHERE subject = '$1'"; }
start_benchmark() {
  merit benchmark --config "$config" --starter-queries "$board" >/dev/null 2>&1 &
  run=$!
}
is_left_alone() { holds "NOT EXISTS (SELECT FROM pg_stat_activity WHERE application_name = 'merit')"; }
is_waiting() { holds "EXISTS (SELECT FROM pg_stat_activity WHERE application_name = 'merit' AND wait_event_type = 'Lock')"; }
kill_hard() {
  kill -KILL "$1"
  wait "$1" 2>/dev/null || true
}

# lock TABLE, unlock: writes to it wait in between.
lock() {
  coproc holder { sql; }
  echo "BEGIN; LOCK $board.$1 IN EXCLUSIVE MODE; SELECT 1;" >&"${holder[1]}"
  read -r _ <&"${holder[0]}"
}
unlock() {
  local pid=${holder_PID:?}
  echo '\quit' >&"${holder[1]}"
  wait "$pid"
}

configure
api twice gated
start_benchmark
first=$run
start_benchmark
wait -n "$first" "$run"
touch "$gate"
eventually is_left_alone
week=$(sql -c "SELECT count(*) FROM $board.queries_for()")
is "$(runs twice) $(requests upstream)" "$week|$week $week" 'two runs at once pay for each query once'

configure
api killed gated
rm "$gate"
forget_requests upstream
lock subjects
start_benchmark
eventually is_waiting
kill_hard "$run"
unlock
start_benchmark
await_requests upstream 1
kill_hard "$run"
eventually is_left_alone
is "$(runs killed)" '0|0' 'a run that is killed as it starts, or in a call, logs no failure'
touch "$gate"
lock benchmark_runs
start_benchmark
eventually is_waiting
kill_hard "$run"
unlock
eventually is_left_alone
rm "$gate"
start_benchmark
await_requests upstream 3
stop_server routing immediate
touch "$gate"
wait "$run" && ended=0 || ended=$?
is "$ended $(requests upstream)" '2 3' 'one that loses the database pays for no more'
start_server routing
is "$(benchmark) $(runs killed)" "0 $week|$week" 'after those, and a kill in a commit, the next run logs each query once'
is "$(($(requests upstream) <= week + 3))" 1 'and only the calls in flight were sent again'

configure '{"router": {"daily_bad_calls": 1}}'
for name in shared busy waits; do api "$name" good; done
api held gated
api slow slow
benchmark --max-calls 0 >/dev/null
start_router -U router --max-connections 16
other=$url
start_router -U router --max-connections 16
key=$(merit key add --scope route --quota 150 "$board" thrifty)
is "$({ crowd "$other" 100 shared & crowd "$url" 100 shared; } | tally) $(traces shared)" '150 200 50 429 150' \
  'two routers share a quota exactly'

key=$(merit key add --scope route "$board" passing)
crowd "$url" 1000 busy >"$WORK/statuses" &
eventually holds "count(*) > 50 FROM $board.traces WHERE subject = 'busy'"
merit key revoke "$board" passing
is "$(call busy a)" 401 'a busy key is refused as soon as it is revoked'
wait $!
is "$(traces busy)" "$(grep -c 200 "$WORK/statuses")" 'and only its answered calls are logged'

key=$(merit key add --scope route "$board" scout)
is "$(call slow a) $(call slow a) $(traces slow)" '200 200 1' 'a slow call counts as a bad one'

lock traces
call waits a >"$WORK/status" &
eventually is_waiting
is "$(<"$WORK/status")" '' 'no answer comes before its commit'
kill_hard "$server"
unlock

start_router -U router
crowd "$url" 1000 held >"$WORK/statuses" &
crowding=$!
eventually holds "count(*) > 100 FROM $board.traces WHERE subject = 'held'"
kill_hard "$server"
stop_server routing immediate
wait "$crowding"
start_server routing
unanswered=$(($(traces held) - $(grep -c 200 "$WORK/statuses")))
is "$((unanswered >= 0 && unanswered <= 8))" 1 'every answered call outlasts a kill of the router and of the database'

url=$other
rm "$gate"
forget_requests upstream
call held a >"$WORK/status" &
await_requests upstream 1
stop_server routing immediate
touch "$gate"
wait $!
is "$(<"$WORK/status") $(call busy a) $(requests upstream)" '503 503 1' \
  'without the database no call is answered, and no new one is paid for'
is_unwell() { [[ $(ask /healthz) == 503 ]]; }
eventually is_unwell
start_server routing
is "$(call busy a)" 200 'the router reconnects by itself'

rm "$gate"
forget_requests upstream
call held a >"$WORK/status" &
await_requests upstream 1
kill "${servers[0]}"
touch "$gate"
wait $! "${servers[0]}"
is "$(<"$WORK/status")" 200 'SIGTERM lets a call finish'
is "$(verified)" ok 'the board still verifies'
no_crashes

done_testing
