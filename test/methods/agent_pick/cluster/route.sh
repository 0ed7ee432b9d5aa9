#!/usr/bin/env bash
# merit route, against made-up APIs.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh
# shellcheck source=test/methods/agent_pick/support.sh
source test/methods/agent_pick/support.sh
trap stop_serving EXIT

# becomes WANT COMMAND...: prints the command's output once it is that, or else after a while.
becomes() {
  local deadline=$((SECONDS + 20)) have
  until have=$("${@:2}") && [[ $have == "$1" ]] || ((SECONDS > deadline)); do sleep 0.05; done
  echo "$have"
}
refusal_of() { merit route --config "$config" "$@" apis 2>&1 | head -n 1; }

merit create apis agent_pick >/dev/null
configure '{"router": {"rank_seconds": 0.1, "daily_bad_calls": 20}}'
api any obeys '{"price_usd": 0.25, "timeout_seconds": 30}' lone
api says says '{"results": "/n"}' lone
api hasty hang '{"timeout_seconds": 0.2}' lone
api pathed good "{\"url\": \"$upstream/good/{query}\"}" lone
api a-down 500 '{}' search
api b-locked 401 '{}' search
api c-good good '{}' search
api d-better good '{}' search
api e-empty empty '{}' poor
api f-down 503 '{}' poor
api g-busy busy '{}' paused
api h-closed closed '{}' paused
api i-good good '{}' paused
api plain good
is "$(refusal_of | grep -c 'subjects.a-down is not a subject')" 1 'the router adds no subject'
sql -c "SELECT apis.add_query('law', 'A made-up query')" -c 'CREATE ROLE route_router LOGIN' \
  -c "SELECT merit.grant_access('apis', 'submit', 'route_router')" >/dev/null
benchmark --max-calls 0 >/dev/null
is "$(refusal_of -U route_router | grep -c 'may not log traces')" 1 'it needs more than submit'
sql -c "SELECT merit.grant_access('apis', 'route', 'route_router')" >/dev/null
is "$(merit route --config "$config" --dry-run apis | grep search | tr -s ' ')" \
  '"search" a-down, b-locked, c-good, d-better' 'a dry run shows the order'
start_router -U route_router

key=merit_unknown
is "$(post /route '{"query": "a"}') $(call any a)" '401 401' 'a call needs a key'
key=$(merit key add apis reporter)
is "$(call any a) $(requests upstream)" '403 0' 'with the scope route'
key=$(merit key add --scope route --quota 2 apis thrifty)
for bad in '{"query": " "}' '{"query": "a\u0000"}' '{"subject": "any"}' '{"query": "a", "url": "/"}' '[' \
  '{"query": "a", "subject": "any", "category": "lone"}' '{"query": "x/../y", "subject": "pathed"}' \
  "{\"query\": \"$(printf '%2001s' '' | tr ' ' a)\"}"; do
  is "$(route "$bad")" 400 "${bad:0:60} is refused"
done
is "$(call nobody a) $(route '{"query": "a", "category": "none"}') $(ask /route) $(ask /good) \
$(route '{"query": "a"}' --request-target "$upstream/good")" '404 404 404 404 404' 'so is any other name, path or target'
head -c 1100000 /dev/zero >"$WORK/large"
is "$(route "@$WORK/large") $(route '{}' -H "X-Long: $(printf '%020000d' 0)") $(requests upstream)" '413 431 0' \
  'and a large body or header, with no API called'
is "$(call any a) $(call ANY a) $(call any a) $(requests upstream)" '200 200 429 2' 'only good calls use the quota'
new_traces >/dev/null

key=$(merit key add --scope route apis scout)
forget_requests upstream
is "$(route '{"subject": "any", "query": "cookie &x=1"}' -H 'Host: elsewhere.example' -H 'X-Key: mine' -H 'Cookie: a=b') \
$(body) $(header merit-subject) $(header set-cookie)" '200 {"hits":["one","two"]} any ' "the API's reply comes back"
is "$(requests upstream '.[0] | [.query, .headers.host, .headers["x-key"], (.headers | keys)]')" \
  "[{\"q\":\"cookie &x=1\"},\"${upstream#*//}\",\"$API_KEY\",[\"accept\",\"accept-encoding\",\"host\",\"user-agent\",\"x-key\"]]" \
  "the API gets the query, and none of the caller's headers"
is "$(call any dawdle) $(sql -c 'SELECT latency_ms >= 300, cost_usd, quality, live FROM apis.traces ORDER BY id DESC LIMIT 1')" \
  '200 t|0.25|1|t' 'a trace has the price, and the time to the last byte'
is "$(call any echo) $(body '.hits[1]["x-key"]')" '200 [secret]' 'an echoed key does not reach the caller'
new_traces >/dev/null

# The query, the caller's status, and the trace.
while read -r query want; do
  is "$(echo "$(call any "$query") $(new_traces)" | xargs)" "$want" "an API that answers with $query"
done <<'CASES'
empty 200 any:200:0
html 200 any:200:0
500 502 any:500
999 502 any:0
drop 502 any:0
truncate 502 any:0
302 502
401 502
402 502
403 502
400 400
404 404
413 413
422 422
huge 502
bomb 502
CASES
is "$(call hasty a) $(new_traces)" '504 hasty:0' 'or not at all'
is "$(requests upstream 'map(select(.path == "/elsewhere")) | length')" 0 'no redirect is followed'
is "$(sql -c 'SELECT max(quality) FROM apis.traces WHERE result_count = 0')" 0 'a reply without results has no quality'
for value in 7 '"12"' '"0"' '"some"' '" "' -1 1e99 null '{}' '{"a":1}' false '[0,0,0]'; do
  call says "{\\\"n\\\": ${value//\"/\\\"}}" >/dev/null
done
is "$(new_traces | sed 's/says:200://g')" '7 12 0 1 0 0 1000000000 0 0 1 0 3' 'a count is a number or a length'

in_category() { echo "$(route "{\"query\": \"a\", \"category\": \"$1\"}") $(header merit-subject) $(new_traces)"; }
is "$(route '{"query": "a"}') $(new_traces)" '200 plain:200:2' 'a subject without a category needs none named'
is "$(in_category search)" '200 c-good a-down:500 c-good:200:2' 'without ranks, a category falls back in order'
is "$(in_category poor)" '200 e-empty e-empty:200:0 f-down:503' 'an empty reply is the answer only if none is better'
is "$(in_category paused)" '200 i-good h-closed:503 i-good:200:2' 'a 429 is not logged, and a 503 is'
forget_requests upstream
is "$(in_category paused) $(requests upstream)" '200 i-good i-good:200:2 1' 'both are then left alone'
is "$(call g-busy a) $(($(header retry-after) > 60)) $(call h-closed a) $(($(header retry-after) > 60))" '429 1 429 0' \
  'for as long as they ask, or a minute after a failure'

is "$(crowd "$url" 200 d-better | tally) $(new_traces | wc -w)" '200 200 200' 'every call of a crowd is logged'
best() { in_category search | cut -d ' ' -f 2; }
is "$(becomes d-better best)" d-better 'the ranked API goes first'
sql -c "SELECT apis.retire('d-better', 'made up')" >/dev/null
is "$(becomes 404 call d-better a) $(best)" '404 c-good' 'until it is retired'
sql -c "SELECT apis.rename_subject('c-good', 'c-new', 'made up')" >/dev/null
is "$(becomes 200 call c-new a) $(call c-good a) $(header merit-subject)" '200 200 c-new' 'a renamed one has both names'
new_traces >/dev/null

key=$(merit key add --scope route apis hostile)
is "$(crowd "$url" 30 f-down | tally) $(new_traces | wc -w)" '30 502 20' "one agent's bad calls are logged up to the limit"
is "$(grep -c 'agent "hostile" has had 20' "$WORK/serve.log") $(call plain a) $(new_traces)" '1 200 plain:200:2' \
  'which names it, and holds for that API alone'
merit key revoke apis hostile
is "$(call plain a) $(new_traces)" '401 ' 'a revoked key gets nothing more'

is "$(ask /healthz) $(ask /metrics)" '200 200' 'it reports on itself'
kill "$server"
wait "$server"
is "$(awk '/traces logged/ { print $1 }' "$WORK/summary")" "$(sql -c 'SELECT count(*) FROM apis.traces')" \
  'and ends with a summary'
is "$(grep -c '"b-locked" cannot be called (status 401)' "$WORK/serve.log")" 1 'the keeper hears once of a bad key'
is "$(grep -c '"any" .*where "results" points' "$WORK/serve.log")" 1 'and of a reply that lacks the place of its results'
is "$(pg_dump | cat - "$WORK/serve.log" "$WORK/summary" | grep -cF -e "$API_KEY" -e "$key")" 0 'no key is stored or printed'

done_testing
