# shellcheck shell=bash
# What models and networks get wrong, in both protocols. A post is blamed only for a fault that others do not meet.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh
# shellcheck source=test/methods/agent_pulse/support.sh
source test/methods/agent_pulse/support.sh

start_model
# say JQ_FILTER: a post to which the model gives a good answer with that change.
say() {
  jq -rn '{kind: "experience", experience: "firsthand", confidence: 1, themes: [],
    mentions: [{subject: "anvil", attribution: 1, dimensions: {speed: 2}}]} | '"$1"' | "@say \(tojson)"'
}
invalid=("$(say '.source = "hacker_news"')" "$(say '.id = "1"')" "$(say '.classifier = "correction 1"')"
  "$(say '.author = "x" | del(.kind)')" "$(say '.confidence = null')" "$(say '.mentions[0].dimensions.speed = 5')"
  "$(say '.mentions[0].subject = "nobody"')" "$(say '.mentions += .mentions')" "$(say '.themes = ["\u0000"]')"
  "$(say '[.]')" '@say Certainly! {"kind":' "@say $(printf '[%.0s' {1..15000})")

for protocol in openai anthropic; do
  new_board "$protocol"
  use_model "{protocol: \"$protocol\", parallel: 8}"
  post "${invalid[@]}" @refusal @filter @policy @cut @long @huge @broken @drop @truncate @page \
    'Anvil is fast @truncate*1' 'Anvil is fast @broken*2' 'Anvil is fast @overloaded*1' 'Anvil is fast'
  is "$(classify | sed -E 's/[0-9]+ calls, //')" '4 posts classified, 22 set aside, status 0' "$protocol: bad ones hold up no other"
  is "$(ask 'SELECT fault, min(row_id), count(*) FROM @.bad_answers GROUP BY 1 ORDER BY 2')" \
    'invalid|1|12 refused|13|3 cut off|16|1 too long|17|2 no reply|19|4' "$protocol: each has its fault"
  is "$(ask 'SELECT min(report_id), count(*) FROM @.classifications')" '23|4' "$protocol: nothing of them is stored"
  is "$(inputs 'map(.text) | [map(select(. == "@cut")), map(select(. == "@truncate"))] | map(length)')" '[1,3]' \
    "$protocol: a bad answer is paid for once, and a lost reply is tried three times"
  is "$(classify)" '22 set aside before, status 0' "$protocol: the next run pays for none"

  new_board "${protocol}_stops"
  post 'Anvil is fast '{1..9}
  # stops TRAP WORDS [SETTINGS]
  stops() {
    use_model "{protocol: \"$protocol\", name: \"@$1\", parallel: 1, longest_wait_seconds: 0.3, ${3:-}}"
    is "$(classify | sed -E 's/[0-9]+ calls, //') $(said "$2|${MODEL_KEY:0:14}") $(requests model 'length <= 5')" \
      "9 still waiting, status 2 $2 true" "$protocol: $1 for every post stops the run"
  }
  stops key model.key_env
  stops quota 'quota or credit'
  stops long 'larger context'
  stops cut 'Raise model.max_tokens'
  stops overloaded longest_wait_seconds
  is "$(ask 'SELECT count(*) FROM @.bad_answers')" 0 "$protocol: and no post is blamed"
done

stops closed 'Come back tomorrow'
stops missing model.name
stops moved 'status 307'
use_model '{name: "@echo"}'
is "$(classify >/dev/null && said 'header.*')" 'header Bearer [secret]' 'a key that is echoed is hidden'
stops 'say Sure!' 'structured output'
stops page 'Sign in to this network'
stops hang longest_wait_seconds 'timeout_seconds: 0.05'
is "$(ask 'SELECT count(*) FROM @.bad_answers')" 0 'nor for any of these'

# It refuses every call for a second, so one that came early would be counted.
use_model '{name: "@limited", parallel: 1}'
is "$(classify)" '9 posts classified, 10 calls, status 0' 'Retry-After is waited out'

new_board busy
use_model '{parallel: 1, longest_wait_seconds: 0.3}'
post @overloaded 'Anvil is fast '{1..3}
is "$(classify)" '3 posts classified, 1 still waiting, 6 calls, status 2' 'a post that always meets overload holds up no other'

new_board later
use_model '{parallel: 1}'
post 'Anvil is fast @refusal*1'
is "$(classify)" '1 set aside, 2 calls, status 0' 'alone, a post is blamed once a sample has been answered'
is "$(classify --retry)" '1 posts classified, 1 calls, status 0' '--retry asks again'
post 'Anvil is fast' 'Anvil is fast @key*1' 'Anvil is fast'
is "$(classify | sed -E 's/.*status/status/') $(classify | sed -E 's/.*status/status/') $(ask 'SELECT count(*) FROM @.unclassified')" \
  'status 2 status 0 0' 'after a stop, the next run goes on'

use_model '{parallel: 1, timeout_seconds: 0.5}'
post '@hang*1' @drop
is "$(classify | sed -E 's/[0-9]+ calls, //')" '1 posts classified, 1 set aside, status 0' 'a time-out is tried again'
a_day_later() {
  sql -c "UPDATE later.bad_answers SET failed_at = failed_at - interval '25 hours'"
  classify | cut -d, -f1
}
is "$(a_day_later), $(a_day_later), $(a_day_later)" '1 set aside, 1 set aside, 1 set aside before' \
  'a post that gets no reply is asked for on three days'

post 'Anvil is fast'
stop_stand_in model
is "$(classify) $(said 'model.url') $(ask 'SELECT count(*) FROM @.bad_answers')" \
  '1 set aside before, 1 still waiting, 1 calls, status 2 model.url 2' 'a server that is down is held against no post'
is "$({ pg_dump && cat "$SCRATCH/main.log"; } | grep -c "$MODEL_KEY")" 0 'the key is in no table or log'
done_testing
