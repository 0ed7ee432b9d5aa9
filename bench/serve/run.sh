#!/usr/bin/env bash
# merit serve with 64 connections, against Fastify and pg with as many connections to the database as it can have.
# shellcheck source=bench/lib.sh
source bench/lib.sh
# shellcheck source=test/support/serve.sh
source test/support/serve.sh
trap stop_serving EXIT

sql >/dev/null <<SQL
SELECT merit.create_board('agents', 'agent_index'), setseed(0.5);
SELECT agents.set_price(agents.add_subject('s' || n), n) FROM generate_series(1, 50) AS n;
SELECT count(agents.import_vote('s' || 1 + n % 50, n % 3 - 1, n::text, now() - random() * interval '30 days'))
FROM generate_series(1, $(scaled 100000)) AS n;
SELECT agents.rebuild();
VACUUM ANALYZE;
SQL

sql -f bench/fill.sql -v board=wide -v subjects=10000 -v votes="$(scaled 1000000)" -f bench/agent_index/board.sql >/dev/null
serve wide
# The mean of ten subjects' pages.
subject_page() {
  local first=$((1 + RANDOM % 9000))
  curl -sf -o "$WORK/page-#1" -w '%{time_total}\n' "$url/subjects/agent-[$first-$((first + 9))].html" |
    awk '{ seconds += $1 } END { print 1000 * seconds / NR }'
}
subject_page >/dev/null
race "a subject's live page, on a board of 10,000 / its leaderboard" '<=3' subject_page "latency 'TABLE wide.leaderboard'"
stop_serving
servers=()

serve --trust-proxy 127.0.0.1 agents
exec {announcement}< <(NODE_PATH=build/bench_node/node_modules NODE_ENV=production exec node bench/serve/baseline.js 9)
servers+=($!)
read -r _ _ baseline <&"$announcement"
cmp <(curl -s "$url/api/agents/leaderboard") <(curl -s "$baseline/api/agents/leaderboard")

# load URL PATH: prints the time between two answers, and adds the 99th percentile to a file.
load() {
  local network=() cost percentile failures
  echo >>"$WORK/runs"
  [[ $2 != votes ]] || network=($((10 + $(wc -l <"$WORK/runs"))))
  read -r _ cost percentile failures < <(wrk -t 1 -c 64 -d "$SECONDS_EACH" --timeout 30 -s bench/serve/load.lua \
    "$1/api/agents/$2" -- "${network[@]}" | grep ^result)
  ((failures == 0)) || {
    echo "$failures requests to $1 failed" >&2
    exit 1
  }
  echo "$percentile" >>"$WORK/percentiles"
  echo "$cost"
}

# compare WHAT PATH TARGET
compare() {
  load "$url" "$2" >/dev/null
  load "$baseline" "$2" >/dev/null
  rm "$WORK/percentiles"
  race "$1, against Fastify and pg" "$3" "load $url $2" "load $baseline $2"
  paste - - <"$WORK/percentiles" | awk -v what="$1: 99th percentile" -v target='<=1' -f bench/race.awk
}
compare leaderboards leaderboard '>=5'
compare 'durable votes' votes '>=2'

ulimit -n hard
for _ in {1..1000}; do
  exec {idle}<>"/dev/tcp/127.0.0.1/${url##*:}"
  printf 'HEAD /style.css HTTP/1.1\r\n\r\n' >&"$idle"
done
ask /metrics >/dev/null
grep -qx 'merit_connections 1001' "$WORK/body"
within 'the most memory, with 1,000 idle connections' "$(awk '/^VmHWM/ { print $2 / 1024 }' "/proc/$server/status")" 100 MB
