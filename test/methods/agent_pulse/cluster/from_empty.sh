# shellcheck shell=bash
# From no board to a ranked leaderboard with no SQL typed, under the default formula. Feeds and model are stand-ins.
# shellcheck source=test/support/tap.sh
source test/support/tap.sh
# shellcheck source=test/support/feeds.sh
source test/support/feeds.sh
# shellcheck source=test/support/model.sh
source test/support/model.sh

start_feeds
start_model
# Each tool has 20 issues that do not name it, and 20 comments on Hacker News. Anvil's say fast, and Dory's slow.
# shellcheck disable=SC2016 # The variables are jq's.
world 'def issues($from; $word): {issues: [range($from; $from + 20) | {id: ., title: "It is \($word), take \(.)"}]};
  def comments($from; $words): range($from; $from + 20) | {id: ., comment_text: "\($words), take \(.)"};
  {repositories: {"acme/hammer": issues(100; "fast"), "acme/fish": issues(200; "slow")},
   hacker_news: [comments(300; "Anvil is fast"), comments(400; "Dory is slow")]}'
settings "{model: $(model_settings), subjects: {
  anvil: {name: \"Anvil\", github: \"acme/hammer\", hacker_news: \"Anvil\"},
  dory: {name: \"Dory\", github: \"acme/fish\", hacker_news: \"Dory\"}}}"
cp "$WORK/settings.json" "$WORK/merit.json"
ranks() { merit show pulse --json | jq -r 'map("\(.subject):\(.rank):\(.status):\(.sample_size)") | sort | join(" ")'; }

merit create pulse agent_pulse >/dev/null
is "$(status merit collect pulse --config "$WORK/merit.json")" 0 'collect'
# The keeper knows each post by the hundreds of its id, and disagrees with the model on the first five.
merit label pulse --dry-run | awk -F '[:/ ]+' '/^(github|hacker_news):/ {
  is_anvil = int(($1 == "github" ? $3 : $2) / 100) % 2
  print (is_anvil ? "anvil" : "dory"), "speed=" (++posts <= 5 ? 0 : is_anvil ? 1 : -1) }' >"$WORK/labels"
is "$(merit label pulse <"$WORK/labels" | grep 'posts have')" '50 posts have reference labels, and a verdict needs 50.' 'label'
is "$(summarised classify pulse --verify) $(grep Verified "$WORK/output")" \
  '50 posts classified, 50 calls, status 0 Verified: F1 is 0.900 over 50 posts.' 'classify --verify'
is "$(summarised classify pulse)" '30 posts classified, 30 calls, status 0' 'classify'
is "$(ranks)" 'anvil:1:ranked:40 dory:2:ranked:40' 'show'
done_testing
