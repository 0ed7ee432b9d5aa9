#!/usr/bin/env bash
# From an empty database to a ranked leaderboard, by the command alone.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh
# shellcheck source=test/support/model.sh
source test/support/model.sh
# shellcheck source=test/methods/agent_pick/support.sh
source test/methods/agent_pick/support.sh
trap stop_serving EXIT

start_model
configure "{\"model\": $(model_settings)}"
api blank empty '{}' search
api plain good '{}' search
api precise figures '{}' search

merit create apis agent_pick '-' <<<'{"weekly_queries": 1, "latency_scale_ms": 1e9}' >/dev/null
is "$(benchmark --starter-queries) $(counted 'calls made')" '0 30' 'three APIs get a query of each domain'
is "$(status merit judge --config "$config" apis) $(requests model)" '0 20' 'the judge sees the replies with results'
key=$(merit key add --scope route apis scout)
# shellcheck disable=SC2119
start_router
is "$(route '{"category": "search", "query": "a"}') $(header merit-subject)" '200 precise' "the judge's favourite goes first"
is "$(for name in blank plain precise; do crowd "$url" 10 "$name"; done | tally)" '30 200' 'agents call all three'

# Latency hardly counts here. Results earn the router's 4, and no votes 0.75. The judge gives figures a 4 and words
# a 2, which earn 3/4 and 1/4 of 2.5.
is "$(merit show --json apis | jq -r '[.. | objects | select(.rank) | "\(.rank) \(.subject) \(.score * 1000 | round)"][]')" \
  $'1 precise 6625\n2 plain 5375\n3 blank 750' 'and the board ranks them'

done_testing
