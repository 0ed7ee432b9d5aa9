#!/usr/bin/env bash
# merit collect, on made-up releases, and on a GitHub that misbehaves.
source test/support/tap.sh
source test/support/feeds.sh
start_feeds

versions() {
  sql -c "SELECT string_agg(version, ' ' ORDER BY version) FROM agents.standing_releases(NULL)
    WHERE subject_id = (SELECT id FROM agents.subjects WHERE slug = '$1')"
}

merit create agents agent_index >/dev/null
settings '{subjects: {anvil: {name: "Anvil", github: "acme/anvil"},
  quill: {name: "Quill", github: "acme/tools", tag_pattern: "^cli@"}}}'
world '.repositories = {
  "acme/anvil": {releases: [{tag_name: "v1.0", age: (91 * 86400)}, {tag_name: "v1.1"}, {tag_name: "v1.2"}, {tag_name: "v1.3"},
    {tag_name: "v2.0", prerelease: true}, {tag_name: "v3.0", draft: true}]},
  "acme/tools": {releases: [range(250) | {tag_name: "\(if . % 25 == 0 then "cli" else "sdk" end)@1.\(.)", age: (. + 1)}]}}'
is "$(collect agents --dry-run) $(sql -c 'SELECT count(*) FROM agents.subjects')" \
  '0|2 subjects added|2 feeds read|14 releases added|This was a dry run, and nothing was stored. 0' 'a dry run'
forget_requests feeds
is "$(collect agents) $(versions anvil)" '0|2 subjects added|2 feeds read|14 releases added v1.0 v1.1 v1.2 v1.3' \
  'releases come without drafts, pre-releases or other packages'
is "$(requests feeds 'map(.path)[1:]')" '["/repos/acme/tools/releases","/repositories/1/releases","/repositories/1/releases"]' \
  'pages follow the Link header'
printf 'subject,monthly_usd\nanvil,0\nquill,100\n' >"$WORK/prices.csv"
merit import agents prices "$WORK/prices.csv" >/dev/null
# 35 + 30 * 3 / 12 + 17.5, and 17.5 + 30 * 10 / 12 + 17.5: a tie.
is "$(merit show agents --json | jq -cs 'flatten | map([.rank, .subject, (.score * 1e6 | round / 1e6)])')" \
  '[[1,"anvil",60],[1,"quill",60]]' 'an empty board becomes a leaderboard with no SQL'

forget_requests feeds
is "$(collect agents) $(requests feeds)" '0|2 feeds read|0 releases added 2' 'an unchanged list takes one request'
world '.repositories["acme/tools"].releases += [{tag_name: "cli@2.0", age: 0}, {tag_name: "cli@0.9", age: 9000}]'
is "$(collect agents) $(requests feeds)" '0|2 feeds read|1 releases added 2' 'and so does one with a new release'
sql -c "UPDATE agents.feeds SET read_until = read_until - interval '25 hours'"
is "$(collect agents)" '0|2 feeds read|1 releases added' 'a backport on a later page is found after a day'

sql -c "SELECT agents.retract_release('anvil', 'v1.1', 'A mistake.')" >/dev/null
world '.repositories["acme/anvil"].releases |= (.[4].prerelease = false | del(.[2])
  + [{tag_name: ("v4." + "0" * 200)}, {tag_name: "v5.0", age: -86400}])'
is "$(collect agents) $(versions anvil)" '0|2 feeds read|1 releases added|2 releases refused v1.0 v1.2 v1.3 v2.0' \
  'a promoted release counts, a retracted one stays out, a deleted one stays in, and a refused one holds up none'

settings '{subjects: {quill: {github: "acme/tools"}, anvil: {github: ["acme/absent", "acme/anvil"]}}}'
world '.repositories["acme/anvil"].releases = [{tag_name: "v6.0"}]'
is "$(collect agents)" '1|1 feeds read|2 feeds failed|1 releases added' "one feed's failure holds up no other"
is "$(messages 'acme/absent: GitHub failed: status 404|packages: "cli", "sdk"|with tag_pattern' | xargs)" \
  'acme/absent: GitHub failed: status 404 packages: cli, sdk with tag_pattern' 'and each is explained'
settings '{subjects: {quill: {github: "acme/tools", tag_pattern: "^none"}, anvil: {github: "acme/tagged"}}}'
world '.repositories["acme/tagged"] = {}'
is "$(collect agents) $(messages 'has no releases|outside tag_pattern' | xargs)" \
  '0|2 feeds read|0 releases added has no releases outside tag_pattern' 'a feed that gives nothing is pointed out'

settings '{subjects: {anvil: {github: "acme/daily"}}}'
world '.repositories["acme/daily"].releases = [range(1050) | {tag_name: "v7.\(.)", age: (. + 1)}]
  | .faults = [{match: "page=3", reply: {status: 502}}]'
is "$(collect agents)" '1|0 feeds read|200 releases added|1 feeds failed' 'a list that breaks off keeps its first pages'
world 'del(.faults)'
is "$(collect agents)" '0|1 feeds read|800 releases added' 'and the next run reads all that GitHub lists'

script -qec "merit collect agents --config $WORK/settings.json --again" /dev/null >"$WORK/messages"
is "$(messages '1/1 [^[:cntrl:]]*' | paste -sd '|')" '1/1 releases of acme/daily|1/1 releases of acme/daily: 0 added' \
  'a terminal shows progress'

# after REPLY [TIMES [SETTINGS]]: the exit status and the requests of two feeds, when the first requests get that reply.
after() {
  settings "{subjects: {anvil: {github: [\"acme/anvil\", \"acme/tagged\"]}}, github: ${3:-"{}"}}"
  world ".faults = [{times: ${2:-1}, reply: $1}]"
  echo "$(collect agents --again | cut -c1) $(requests feeds)"
}
is "$(after '{status: 502}' 2)" '0 4' "a server's fault is tried again"
is "$(after '{truncate: true}')" '0 3' 'and so is a truncated reply'
is "$(after '{drop: true}')" '0 3' 'and a dropped connection'
is "$(after '{hang: true}' 1 '{timeout_seconds: 1}')" '0 3' 'and a time-out'
is "$(after '{truncate: true}' 3) $(messages 'bytes remaining')" '1 4 bytes remaining' 'three times at most'
is "$(after '{body: "[{\"tag_name\""}') $(messages 'not whole JSON')" '1 2 not whole JSON' 'half a reply is refused'
is "$(after '{body: {message: "Hello"}}') $(messages 'has no list')" '1 2 has no list' 'and so is one of another shape'
is "$(after '{status: 403, body: {message: "Forbidden"}}')" '1 2' 'a plain refusal fails one feed'
is "$(after '{status: 401}') $(messages token_env)" '1 1 token_env' 'a refused token stops all requests'

clock='Date: "Mon, 01 Jan 2024 00:00:00 GMT"'
spent="$clock, \"X-RateLimit-Remaining\": 0, \"X-RateLimit-Reset\""
# The minutes until the time that the message names.
minutes() { echo $((($(date -d "$(messages '[0-9-]{10}T[0-9:]{8}Z')" +%s) - EPOCHSECONDS + 30) / 60)); }
is "$(after "{status: 403, headers: {$spent: 1704067200}}" 1 '{longest_wait_seconds: 1}')" '0 3' \
  'a rate limit that ends soon is waited for'
is "$(after "{status: 403, headers: {$spent: 1704069000}}") $(minutes)" '1 1 30' \
  "one that ends later stops all requests, and the time to come back is by GitHub's clock"
is "$(after '{status: 403, body: {message: "A secondary rate limit"}}') $(minutes)" '1 1 1' 'a secondary limit lasts a minute'
is "$(after '{status: 403, headers: {"Retry-After": 600}}') $(minutes)" '1 1 10' 'or as long as Retry-After says'
is "$(after "{status: 429, headers: {$clock, \"Retry-After\": \"Mon, 01 Jan 2024 00:20:00 GMT\"}}") $(minutes)" '1 1 20' \
  'also as a date'
is "$(after '{status: 429, headers: {"Retry-After": 0}}') $(after '{status: 429, headers: {"Retry-After": 0}}' 9)" '0 3 1 3' \
  'a limit that comes back is not tried for ever'
is "$(after '{status: 301, headers: {Location: "/repos/acme/anvil/releases"}}' 6) $(messages circle)" '1 7 circle' \
  'nor is a redirect'

stop_stand_in feeds
is "$(collect agents) $(messages 'cannot be reached')" '1|0 feeds read|2 feeds left for a later run cannot be reached' \
  'a service that is away is reported once'
done_testing
