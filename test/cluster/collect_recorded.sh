#!/usr/bin/env bash
# merit collect on replies that the real services once sent, and the stand-in against GitHub's schemas.
if [[ ! -d ${MERIT_DATA:-}/services || ! -d $MERIT_DATA/agent_releases ]]; then
  echo '1..0 # SKIP no data sets at MERIT_DATA'
  exit
fi
source test/support/tap.sh
source test/support/feeds.sh
services=$MERIT_DATA/services
recorded=$services/github/recorded
merit create agents agent_index >/dev/null
merit create pulse agent_pulse >/dev/null

stand_in feeds test/support/recorded_feeds.py "$services"
settings '{subjects: {hub: {name: "hub", github: "github/hub", hacker_news: "a phrase"}}}'
collect agents >/dev/null
is "$(sql -c "SELECT version || ' ' || extract(epoch FROM released_at)::bigint FROM agents.releases" | sort)" \
  "$(jq -r '.[] | select(.draft or .prerelease | not) | "\(.tag_name) \(.published_at | fromdate)"' \
    "$recorded"/listReleases/__files/4-* | sort)" 'recorded releases are logged'
is "$(requests feeds '.[1].target')" '/repositories/401025/releases?page=2' 'and the recorded link is followed'

is "$(collect pulse --days 10000 | cut -d'|' -f1-3) $(messages)" '0|1 subjects added|3 feeds read ' 'no recorded post is refused'
stored() { sql -c "SELECT concat_ws(' ', post_id, author, engagement) FROM pulse.reports WHERE source = '$1'" | sort; }
is "$(stored github)" "$(jq -r '.[] | select(.pull_request == null and .user.type != "Bot")
  | "\(if .issue_url then "comment" else "issue" end)/\(.id) \(.user.login) \(.comments // 0)"' \
  "$recorded"/testGetIssues/__files/* "$recorded"/testQueryIssues/__files/10-* | sort)" 'issues come without pull requests'
is "$(stored hacker_news)" "$(jq -r '.[].reply.hits[]? | select(._tags[0] | IN("story", "comment"))
  | "\(.objectID) \(.author) \(if ._tags[0] == "story" then .points else 0 end)"' "$services/hacker_news/algolia-2014.json" |
  sort -u)" "Hacker News's stories and comments come"
is "$(sql -c "SELECT count(*) FILTER (WHERE text ~ '&#|&quot;|<p>|<a '), bool_or(text ~ 'it''ll be alright') FROM pulse.reports
  WHERE source = 'hacker_news'")" '0|t' 'as plain text'

for limit in testHandler_Wait testHandler_Wait_Secondary_Limits; do
  settings "{subjects: {hub: {github: \"$limit/hub\"}}}"
  is "$(collect agents) $(messages 'Run this again after')" '1|0 feeds read|1 feeds left for a later run Run this again after' \
    "$limit is taken for a rate limit"
done

# Four agents' real tags, as releases.
start_feeds
tags=$MERIT_DATA/agent_releases/releases.csv
jq -Rn '[inputs | split(",")][1:] | group_by(.[0])
  | {repositories: (map({"real/\(.[0][0])": {releases: map({tag_name: .[1], created_at: .[2], published_at: .[2]})}}) | add)}' \
  "$tags" >"$WORK/world.json"
settings "{subjects: $(jq '.repositories | with_entries(.value = {name: .key, github: .key, tag_pattern: "."} | .key |= .[5:])' \
  "$WORK/world.json")}"
is "$(collect agents)" '0|4 subjects added|4 feeds read|630 releases added' '630 real tags are collected'
is "$(sql -c "SELECT subject, count(*) FROM agents.releases WHERE subject <> 'hub'
  AND released_at BETWEEN timestamptz '2026-05-22' - interval '90 days' AND '2026-05-22' GROUP BY 1 ORDER BY 2" | xargs)" \
  'mini-swe-agent|6 crush|44 claude-code|77' 'with their dates'

world '.repositories["acme/anvil"] = {issues: [{id: 1}], comments: [{id: 1}], releases: [{tag_name: "v1"}]}'
for list in issues:issue issues/comments:issue-comment releases:release; do
  jq --arg name "${list#*:}" '. + {type: "array", minItems: 1, items: {"$ref": "#/$defs/\($name)"}}' \
    "$services/github/github.schema.json" >"$WORK/schema.json"
  curl -s "$feeds/repos/acme/anvil/${list%:*}" >"$WORK/reply.json"
  silent "the stand-in's ${list%:*} fit the schema" /usr/bin/python3 -m jsonschema -i "$WORK/reply.json" "$WORK/schema.json"
done
done_testing
