# shellcheck shell=bash
# merit serve and merit key: the JSON API.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh
# shellcheck source=test/support/serve.sh
source test/support/serve.sh
trap stop_serving EXIT

make_served_boards
sql -c "SELECT agents.add_subject('org/日本', category => 'other'), agents.publish()" -c 'CREATE ROLE serve_api LOGIN' \
  -c "SELECT merit.grant_access(name, 'submit', 'serve_api') FROM merit.boards" >/dev/null
serve -U serve_api --trust-proxy 127.0.0.1 agents apis arena films

is "$(ask /api/agents/leaderboard) $(body)" "200 $(sql -c 'SELECT json_agg(l) FROM agents.leaderboard AS l' | jq -c .)" \
  'the leaderboard is the rows of the view'
tag=$(header ETag)
is "$(header Access-Control-Allow-Origin) $(ask /api/agents/leaderboard -H "If-None-Match: $tag")" '* 304' 'with CORS and an ETag'
before=$(sql -c "SELECT to_json(now()) #>> '{}'")
is "$(vote s2) $(body) $(vote s2) $(body .outcome)" '200 {"outcome":"received"} 409 duplicate' 'a vote is taken once'
is "$(ask /api/agents/leaderboard -H "If-None-Match: $tag")" 200 'and changes the ETag'
# One vote beside a prior of 10 adds 35 / 22.
is "$(ask /api/agents/subjects/S2) $(body '[.rank, (.score, ([.explanation[].points] | add) | . * 100 | round)]')" \
  '200 [1,6909,6909]' 'a subject has its score and its arithmetic'
is "$(ask '/api/agents/leaderboard?limit=2&offset=1') $(body 'map(.subject)')" '200 ["s1","s3"]' 'limit and offset'
is "$(ask '/api/agents/leaderboard?category=other') $(body 'map(.subject)')" '200 ["org/日本"]' 'category'
is "$(ask /api/agents/leaderboard -G --data-urlencode "at=$before") $(body 'map(.votes) | add')" '200 0' 'at'
is "$(ask /api/agents/subjects/org%2F%E6%97%A5%E6%9C%AC/history) $(body length)" '200 31' 'history, of a slug with a slash'
is "$(ask /api/agents/publications) $(body '.[0].digest')" "200 $(sql -c 'SELECT digest FROM agents.seals')" 'publications'
is "$(ask /agents/subjects/s2.html) $(ask /agents/style.css -I) $(ask /agents/none.html)" '200 200 404' 'pages'
is "$(ask /agents/changes.html) $(ask /agents/changes.2.html)" '200 404' 'a listing, which ends with its rows'
is "$(ask /agents/badges/s2.svg) $(header Content-Type | cut -d';' -f1) $(grep -m1 -c 69.1 "$WORK/body")" '200 image/svg+xml 1' 'badges'

is "$(for n in {1..9}; do vote "s$n" -A hasty && body; done | sort -u)" '200{"outcome":"received"}' 'a flag is not told'
is "$(sql -c 'SELECT count(flag) FROM agents.votes')" 2 'though the eighth and ninth have one'
sql -c "SELECT agents.revise_formula('{\"daily_limit\": 9, \"daily_cap\": 9}', 'A test.')" >/dev/null
is "$(vote org/日本 -A hasty) $(body .outcome)" '429 rejected' 'a vote past the cap'

# refused STATUS CAUSE COMMAND...
refused() { is "$("${@:3}") $(body .error | grep -oF -- "$2" || body)" "$1 $2" "$1: $2"; }
refused 404 nobody vote nobody
refused 400 'unknown verdict' post /api/agents/votes '{"subject": "s1", "verdict": "great"}'
refused 400 '"verdict" is missing' post /api/agents/votes '{"subject": "s1"}'
refused 400 'not valid JSON' post /api/agents/votes '{"subject": '
refused 400 'not a flat JSON object' post /api/agents/votes '[[[[]]]]'
refused 400 'given twice' post /api/agents/votes '{"subject": "s1", "subject": "s2", "verdict": 1}'
refused 400 'zero byte' vote 's1\u0000'
refused 400 'cannot be a string' post /api/films/ratings '{"subject": "s1", "component": "stars", "value": "5"}'
refused 400 'between 1 and 5' post /api/films/ratings '{"subject": "s1", "component": "stars", "value": 6}'
refused 400 '"covariates"' post /api/arena/comparisons '{"a": "s1", "b": "s2", "winner": "a", "covariates": 1}'
refused 415 application/json ask /api/agents/votes -d subject=s1
refused 405 GET ask /api/agents/votes
refused 405 DELETE ask /api/agents/leaderboard -X DELETE
refused 404 ratings post /api/agents/ratings '{}'
refused 404 nobody ask /api/agents/subjects/nobody
refused 400 'limit cannot be' ask '/api/agents/leaderboard?limit=-1'
refused 400 'unknown parameter' ask '/api/agents/leaderboard?limt=1'
refused 400 soon ask '/api/agents/leaderboard?at=soon'
refused 400 'not UTF-8' ask /api/agents/subjects/%FF
is "$(sql -c 'SELECT (SELECT count(*) FROM agents.votes), (SELECT count(*) FROM films.ratings)')" '10|0' 'none stored anything'

key=$(merit key add --quota 3 apis scout)
as_scout() { post "/api/apis/$1" "$2" -H "Authorization: Bearer $key"; }
report='{"subject": "s1", "trace_id": "t1", "success": true}'
run='{"subject": "s1", "query": "A made-up query", "response": "", "latency_ms": 1, "success": false}'
refused 401 'has no key' post /api/apis/telemetry "$report"
refused 401 'no such key' post /api/apis/telemetry "$report" -H 'Authorization: Bearer merit_0'
refused 400 'unknown field "agent"' as_scout votes '{"subject": "s1", "up": true, "agent": "rival"}'
refused 403 'lacks the scope' as_scout benchmark-runs "$run"
is "$(as_scout telemetry "$report") $(as_scout telemetry "$report") $(as_scout votes '{"subject": "s1", "up": true}')" \
  '200 409 200' 'an agent reports and votes'
is "$(sql -c 'SELECT agent, flag FROM apis.telemetry UNION ALL SELECT agent, flag FROM apis.votes' | xargs)" 'scout| scout|' \
  'under the name of its key'
refused 429 quota as_scout telemetry "${report/t1/t2}"
is "$(merit key list apis | tail -n 1 | xargs)" 'scout report 3 3' 'the list of keys'
merit key revoke apis scout
refused 401 'no such key' as_scout telemetry "${report/t1/t2}"
is "$(status merit key revoke apis scout) $(status merit key add agents scout) $(status merit key add --scope all apis x)" \
  '2 2 2' 'merit key refuses what it cannot do'

key=$(merit key add --scope report,benchmark apis nightly)
# Five reads on each of four boards, and six writes with a good and a bad body.
is "$(clients conformance "$key" | sort | uniq -c | xargs)" '26 200 6 400' 'every path answers as the OpenAPI document says'
is "$(sql -c 'SELECT agent FROM apis.benchmark_runs')" nightly 'a key with that scope logs a run'

sql -c 'SELECT apis.publish()' >/dev/null
merit export apis "$WORK/export" >/dev/null
hash=$(printf %s "$key" | sha256sum | cut -c-64)
is "$(pg_dump -t apis.keys | grep -oE "$key|$hash") $(grep -rlE "$key|$hash" "$WORK/export" | wc -l)" "$hash 0" \
  'only the hash of a key is stored, and it is in no seal or export'

# The lock keeps the first batch waiting, so that the others must share commits.
sql -c "SELECT merit.drop_board('agents', 'agents')" >/dev/null
make_agents
serve --trust-proxy 127.0.0.1 agents
coproc locker { sql; }
echo 'BEGIN; LOCK agents.votes; SELECT 1;' >&"${locker[1]}"
read -r _ <&"${locker[0]}"
clients voters 1 40 >"$WORK/right" &
until ask /metrics >/dev/null && (($(sed -n 's/^merit_connections //p' "$WORK/body") > 40)); do sleep 0.05; done
echo 'COMMIT;' >&"${locker[1]}"
wait $!
is "$(<"$WORK/right") $(sql -c 'SELECT count(*), count(DISTINCT xmin::text) < 30 FROM agents.votes')" '40 36|t' \
  'votes share commits, and a bad one spoils no other'
is "$(clients fresh_readers)" 0 'no shared read is older than its request'
is "$(ask /metrics) $(grep ^merit_writes_total "$WORK/body")" '200 merit_writes_total 126' 'metrics'
is "$(<"$WORK/serve.log")" '' 'the server had nothing to log'
done_testing
