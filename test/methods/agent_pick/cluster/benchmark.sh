#!/usr/bin/env bash
# merit benchmark, against made-up APIs.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh
# shellcheck source=test/methods/agent_pick/support.sh
source test/methods/agent_pick/support.sh

runs() { sql -c "SELECT ${2:-count(*)} FROM apis.benchmark_runs WHERE subject ~ '^($1)$'"; }
asked() { requests upstream "map(select(.path == \"/$1\")) | length"; }

merit create apis agent_pick >/dev/null

# refused API_JSON WORDS DESCRIPTION
refused() {
  configure
  api one good "$1"
  is "$(benchmark --dry-run) $(grep -cF "$2" "$WORK/out") $(grep -c sk-live "$WORK/out")" '2 1 0' "$3"
}
refused '{}' 'has no queries' 'a board without queries says how to get some'
refused '{"url": "http://127.0.0.1:{query}/"}' 'host or port' 'a query cannot choose the host'
refused '{"url": "file:///{query}"}' 'api.url must be a URL' 'nor can a URL name a file'
refused '{"url": "http://127.0.0.1/"}' 'has no {query}' 'a request needs the query'
refused '{"headers": {"A": "{env:UNSET_KEY}"}}' 'UNSET_KEY, which is not set' 'an unset variable is named'
refused '{"headers": {"A": "{env:sk-live}"}}' 'does not name' 'a key in its place is not shown'
refused '{"headers": {"A": "b\r\nC: d"}}' 'no header can have' 'a header is one line'
for foreign in '{{query}}' "\${query}" "\${env:API_KEY}"; do
  refused "{\"body\": {\"q\": \"$foreign\"}}" 'single braces' "$foreign is not taken for a placeholder"
done
refused '{"results": "data.hits"}' 'JSON Pointer' 'the results need a pointer'
refused '{"results": null}' 'results is missing' 'and cannot be left out'
refused '{"timeout": 1}' 'timeout_seconds' 'a misspelt setting lists the right ones'
is "$(benchmark) $(sql -c 'SELECT count(*) FROM apis.subjects')" '2 0' 'a bad file adds no subject'

# One query, with every character that a URL, a header, JSON or a template treats specially.
query=$'a&b=c #%/"\\ é {env:API_KEY} {query}\nX-Injected: 1'
sql -v query="$query" <<<"SELECT apis.add_query('odd', :'query')" >/dev/null
configure '{"subjects": {"anvil": {"name": "Anvil", "github": "acme/anvil"}}}'
api echo echo '{"headers": {"X-Key": "{env:API_KEY}", "X-Query": "{query}"}, "body": {"in": ["{query}!"], "n": 5}}'
api keyed echo "{\"url\": \"$upstream/echo/{query}?key={env:API_KEY}\"}"
is "$(http_proxy=$upstream no_proxy='' benchmark) $(counted 'subjects added')" '0 2' "a run succeeds, and adds only APIs"
sent() { requests upstream "map(select(.method == \"$1\"))[0] | $2"; }
is "$(sent POST .query.q)" "$query" 'the query stays text in a URL'
is "$(sent POST '.body | fromjson | .in[0], .n')" "$query"$'!\n5' 'and in a body'
is "$(sent POST '.headers | [.["x-injected"], .["x-key"], .["content-type"], (.["x-query"] | endswith("} X-Injected: 1"))]')" \
  "[null,\"$API_KEY\",\"application/json\",true]" 'and in a header'
is "$(sent GET '[(.path | split("/") | length), .query.key]')" "[3,\"$API_KEY\"]" 'and in a path, with no proxy between'
is "$(runs 'echo|keyed' "count(*) FILTER (WHERE success AND response ~ '\[secret]' AND response !~ 'made-up')")" 2 \
  'a key that the API echoes is not stored'

configure
for status in 301 400 401 402 403 404 413 422 500 503; do api "s$status" "$status"; done
for mode in empty html drop truncate huge bomb busy dawdle limited; do api "$mode" "$mode"; done
api hang hang '{"timeout_seconds": 0.3}'
api silent "http://127.0.0.1:$(curl -s "$upstream/silent-port")/" '{"timeout_seconds": 0.3}'
api insecure "${upstream/http/https}/good" '{"timeout_seconds": 1}'
api binary binary '{"results": "text"}'
api long huge '{"max_bytes": 2000000}'
api private good '{"benchmark": false}'
gone=''
stand_in gone test/methods/agent_pick/apis.py
stop_stand_in gone
api gone "$gone/"
is "$(benchmark)" 1 'a query that is left due gives the status 1'
listed="string_agg(subject, ' ' ORDER BY subject)"
is "$(runs '.*' "$listed FILTER (WHERE NOT success)")" 'drop empty gone hang s500 s503 silent truncate' \
  "an API's own faults are failed runs, and so is a reply without results"
is "$(runs '.*' "$listed FILTER (WHERE success)")" 'binary dawdle echo keyed limited long' 'and no other fault is logged'
is "$(counted 'runs with none') $(counted 'runs that failed') $(counted 'calls still due')" '1 7 13' 'as the summary says'
is "$(asked elsewhere) $(asked good)" '0 0' 'no redirect is followed, and an API can be left out'
is "$(asked limited) $(asked busy)" '2 1' 'a short Retry-After is waited for, and a long one ends the work'
is "$(runs dawdle 'latency_ms >= 300')" t 'latency runs to the last byte'
is "$(runs binary response) $(runs long 'octet_length(response)')" 'a�b�c 1048576' 'a response is stored as text, to 1 MiB'
is "$(grep -c made-up/ "$WORK/out")" 0 'no message has the key'

configure
api alone "http://127.0.0.1:$(curl -s "$upstream/silent-port")/" '{"timeout_seconds": 0.3}'
is "$(benchmark) $(runs alone) $(grep -c "no API's host" "$WORK/out")" '1 0 1' \
  'silence is not held against an API while no other can be reached'

# The week has 5 starter queries in each of 10 domains, and the odd one.
configure
api first good '{"price_usd": 0.01}'
api second good
forget_requests upstream
is "$(benchmark --starter-queries --dry-run) $(counted 'queries added') $(counted 'calls due') $(tail -n 1 "$WORK/out")" \
  "0 100 102 The calls would cost \$0.51." 'a dry run counts the calls and their cost'
is "$(requests upstream) $(sql -c 'SELECT count(*) FROM apis.queries') $(sql -c "SELECT apis.subject_at('first', now())")" \
  '0 1 ' 'and sends and stores nothing'
is "$(benchmark --starter-queries --max-calls 30) $(runs 'first|second') $(counted 'calls still due')" '0 30 72' \
  'a run stops at its cap'
sql -c "SELECT apis.retire('second', 'made up')" >/dev/null
before=$(runs second)
is "$(benchmark --starter-queries) $(counted 'queries added') $(runs first) $(runs second)" "0 0 51 $before" \
  'the next does the rest, but not for a retired subject'
is "$(benchmark) $(requests upstream)" "0 $((51 + before))" 'and then nothing is due'

configure
api down 500
api locked 401
api late good
api mistyped 404
api changed html
api misread cookie '{"results": "/items"}'
benchmark --max-calls 0 >/dev/null
sql -c "SELECT apis.log_benchmark('late', 'merit benchmark', query, 'a', 1, TRUE, date_trunc('week', now(), 'UTC') - CASE
  WHEN domain = 'legal' THEN interval '0' ELSE interval '1 second' END) FROM apis.queries_for()" \
  -c "SELECT apis.log_benchmark('changed', 'another agent', min(query), 'a', 1, TRUE) FROM apis.queries_for()" \
  -c 'CREATE ROLE benchmark_runner LOGIN' -c "SELECT merit.grant_access('apis', 'read', 'benchmark_runner')" >/dev/null
forget_requests upstream
is "$(benchmark -U benchmark_runner) $(requests upstream)" '2 0' 'a role that cannot log runs pays for none'
sql -c "SELECT merit.grant_access('apis', 'submit', 'benchmark_runner')" >/dev/null
is "$(benchmark -U benchmark_runner) $(runs down) $(asked 401)" '1 5 1' \
  'an API is left after five failures, or one refusal of our key'
is "$(asked 404) $(runs mistyped)" '5 0' 'or five refused queries, as a wrong path gives'
is "$(runs misread) $(asked cookie) $(grep -c '"misread" has no run.*where "results" points' "$WORK/out")" '0 5 5' \
  'a pointer that has never found results is named, and is not held against the API'
is "$(runs changed 'count(*) FILTER (WHERE NOT success)') $(grep -c '"changed" is taken to have found nothing' "$WORK/out")" \
  '5 1' 'once it has, a reply without that place is a failed run'
is "$(asked good)" 46 "a run counts from Monday, and last week's do not"

done_testing
