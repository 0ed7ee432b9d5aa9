#!/usr/bin/env bash
# merit collect, killed at each step, run twice at once, and on boards that 0.1.0 made.
source test/support/tap.sh
source test/support/feeds.sh
source test/support/format_1.sh
start_feeds

world '.repositories["acme/anvil"] = {
    issues: [range(150) | {id: ., title: "Issue \(.)", age: (200000 - 1000 * .)}],
    comments: [range(50) | {id: ., body: "Comment \(.)"}],
    releases: [range(150) | {tag_name: "v1.\(.)", age: (200000 - 1000 * .)}]}
  | .hacker_news = [range(1200) | {id: ., comment_text: "Anvil \(.)", age: (1000 * . + 5)}]'
git init -q "$WORK/anvil"
git -C "$WORK/anvil" -c user.name=Tester -c user.email=tester@example.org commit -qm first --allow-empty
settings "{subjects: {anvil: {name: \"Anvil\", github: \"acme/anvil\", hacker_news: \"Anvil\", clone: \"$WORK/anvil\"}}}"

fresh() { sql -c "SELECT merit.drop_board(name, name) FROM merit.boards" -c "SELECT merit.create_board('b', '$1')" >/dev/null; }
rows() { sql -c "SELECT count(*) FROM b.$1"; }
await() { timeout 30 bash -c "until [[ \$(psql -XAtc \"SELECT $1\") == t ]]; do sleep 0.02; done"; }

start() {
  merit collect b --config "$WORK/settings.json" >/dev/null 2>&1 &
  run=$!
}
kill_run() { { kill -KILL "$run" && wait "$run"; } 2>/dev/null || true; }
await_release() { await "NOT EXISTS (SELECT FROM pg_locks WHERE locktype = 'advisory')"; }

# METHOD LOG ROWS REQUESTS
for case in 'agent_pulse reports 1400 5' 'agent_index releases 150 2' 'repo_readiness scans 1 0'; do
  read -r method log wanted steps <<<"$case"
  for ((step = 0; step < steps; step++)); do
    fresh "$method"
    world ".faults = [{skip: $step, reply: {hang: true}}]"
    start
    await_requests feeds $((step + 1))
    kill_run
    await_release
    world 'del(.faults)'
    is "$(collect b | cut -c1) $(rows "$log")" "0 $wanted" "$method: a kill during request $((step + 1)) loses and doubles nothing"
  done

  # The lock stops the run after it has written its rows, and before it notes where the feed stands.
  fresh "$method"
  coproc holder { sql; }
  echo 'BEGIN; LOCK b.feeds IN SHARE MODE; SELECT 1;' >&"${holder[1]}"
  read -r _ <&"${holder[0]}"
  start
  await "EXISTS (SELECT FROM pg_locks WHERE NOT granted)"
  if [[ $method != agent_pulse ]]; then
    is "$(collect b)" '0|0 feeds read|1 feeds that another run is reading' "$method: a second run leaves the feed to the first"
  fi
  kill_run
  echo '\quit' >&"${holder[1]}"
  await_release
  is "$(rows "$log") $(rows feeds)" '0 0' "$method: a kill before the commit stores neither rows nor position"
  is "$(collect b | cut -c1) $(rows "$log")" "0 $wanted" "$method: and the next run gets them all"

  fresh "$method"
  runs=()
  for _ in 1 2 3; do
    start
    runs+=("$run")
  done
  failures=0
  for run in "${runs[@]}"; do wait "$run" || failures=$((failures + 1)); done
  is "$failures $(rows "$log") $(rows subjects)" "0 $wanted 1" "$method: three runs at once store each row once"
done

fresh agent_pulse
world '.faults = [{skip: 1, times: 1, reply: {delay: 1}}]'
start
await_requests feeds 2
sql -c "SELECT pg_terminate_backend(pid) FROM pg_locks WHERE locktype = 'advisory'" >/dev/null
wait "$run" && ended=0 || ended=$?
is "$ended $(collect b | cut -c1) $(rows reports)" '2 0 1400' 'a run that loses the server stops, and the next goes on'

restore_format_1 "$format_1_dump"
is "$(collect of_agent_index) $(messages 'merit upgrade' | uniq)" '2 merit upgrade' 'a board of 0.1.0 needs its upgrade'
sql -U keeper -c 'SELECT count(*) FROM merit.boards, merit.upgrade_board(name)' >/dev/null
for case in 'agent_pulse 1400 posts' 'agent_index 150 releases' 'repo_readiness 1 scans'; do
  is "$(collect "of_${case%% *}" -U may_curate | sed 's/|.*|/ /')" "0 ${case#* } added" "and then collects: $case"
done
done_testing
