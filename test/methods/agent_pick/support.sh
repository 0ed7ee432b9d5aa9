# shellcheck shell=bash
# For tests of merit benchmark and merit route. Source tap.sh first.
# shellcheck source=test/support/stand_in.sh
source test/support/stand_in.sh
# shellcheck source=test/support/serve.sh
source test/support/serve.sh

export API_KEY='made-up/secret+1'
board=apis
config=$WORK/apis.json
# The API at /gated answers only while this file exists.
gate=$WORK/gate
upstream=''
stand_in upstream test/methods/agent_pick/apis.py "$gate" 2>"$WORK/upstream.log"

# configure [JSON]: starts the settings anew.
configure() { echo "${1:-"{}"}" >"$config"; }

# api SLUG PATH_OR_URL [JSON_OF_THE_API [CATEGORY]]: adds a subject to the settings.
api() {
  local base=$upstream/$2
  [[ $2 != *://* ]] || base=$2
  configure "$(jq --arg slug "$1" --arg url "$base?q={query}" --argjson more "${3:-"{}"}" --arg category "${4:-}" '
    .subjects[$slug] = {name: $slug, api: ({$url, results: "/hits", headers: {"X-Key": "{env:API_KEY}"}} + $more)}
      + if $category == "" then {} else {$category} end' "$config")"
}

# benchmark [OPTION...]: prints its exit status, and keeps the rest in $WORK/out.
benchmark() { merit benchmark --config "$config" "$@" "$board" >"$WORK/out" 2>&1 && echo 0 || echo $?; }
counted() { sed -nE "s/^ *([0-9]+) +$1 *$/\1/p" "$WORK/out"; }

# start_router [OPTION...]: sets url and server. It logs to $WORK/serve.log, and prints its summary to $WORK/summary.
start_router() {
  : >"$WORK/summary"
  merit route --config "$config" --listen 127.0.0.1:0 "$@" "$board" >"$WORK/summary" 2>>"$WORK/serve.log" &
  server=$!
  servers+=("$server")
  until read -r _ _ url <"$WORK/summary"; do
    kill -0 "$server" || { cat "$WORK/serve.log" >&2 && return 1; }
    sleep 0.02
  done
  url=${url%/}
}

# route JSON [CURL_OPTION...]: with the key in $key. Prints the status.
key=''
route() { post /route "$1" -H "Authorization: Bearer $key" "${@:2}"; }

# call SUBJECT QUERY
call() { route "{\"subject\": \"$1\", \"query\": \"$2\"}"; }

# crowd URL COUNT SUBJECT: calls from 8 connections at once. Prints each status on a line.
crowd() {
  local index
  for ((index = 0; index < $2; index++)); do printf 'url = %s/route\noutput = /dev/null\n' "$1"; done |
    curl --no-progress-meter --parallel --parallel-immediate --parallel-max 8 --config - -w '%{http_code}\n' \
      -H "Authorization: Bearer $key" --json "{\"subject\": \"$3\", \"query\": \"a\"}" 2>/dev/null || true
}
tally() { sort | uniq -c | xargs; }

# new_traces: "subject:status:results" for each that was logged since it was last asked.
new_traces() {
  local last listed
  read -r last listed < <(sql -F ' ' -c "SELECT max(id), string_agg(concat_ws(':', subject, status, result_count), ' '
    ORDER BY id) FROM $board.traces WHERE id > $(<"$WORK/seen")")
  [[ -z $last ]] || echo "$last" >"$WORK/seen"
  echo "$listed"
}
echo 0 >"$WORK/seen"
