#!/usr/bin/env bash
# "merit classify" against what its parallel calls allow, on a stand-in model that takes a fixed time for each.
# shellcheck source=bench/lib.sh
source bench/lib.sh
# shellcheck source=test/support/model.sh
source test/support/model.sh

parallel=16
delay_ms=200
calls=320
ROUNDS=3

# add_posts COUNT [CLASSIFIER]
add_posts() {
  sql -c "SELECT pulse.ingest(jsonb_agg(jsonb_strip_nulls(jsonb_build_object(
      'source', 'github', 'id', n, 'author', 'user' || n, 'posted_at', now() - n * interval '1 s',
      'text', repeat('Anvil is fast, and this is a made-up post. ', 5) || n,
      'classifier', nullif('${2:-}', ''), 'mentions', CASE WHEN '${2:-}' <> '' THEN '[]'::jsonb END))))
    FROM (SELECT count(*) FROM pulse.reports) AS logged (last), generate_series(last + 1, last + $1) AS n" >/dev/null
}
classify() { merit classify pulse --config "$WORK/merit.json" "$@" >"$WORK/summary" 2>"$WORK/messages"; }

# timed LINE OPTION...: a whole run, whose summary must have that line.
timed() {
  elapsed classify "${@:2}"
  tr -s ' ' <"$WORK/summary" | grep -qx " \?$1"
}

start_model "0.$delay_ms"
use_model "{parallel: $parallel}"
sql -c "SELECT merit.create_board('pulse', 'agent_pulse')" -c "SELECT pulse.add_subject('anvil', 'Anvil')" >/dev/null

# A whole run, from its start to its exit. 90% of the calls' rate is 1.11 times their time.
classify_new_posts() {
  add_posts $calls
  timed "$calls posts classified"
}
race "classify $calls posts / $parallel parallel calls of $delay_ms ms" '<=1.11' classify_new_posts \
  "echo $((calls * delay_ms / parallel))"

# A run lists its queue once, as a dry run does, and then reads each post by its id.
done_before=$(scaled 100000)
add_posts "$done_before" "$(sed -n 's/^Classifier: //p' "$WORK/summary")"
add_posts 1000
short_queue=$(for _ in 1 2 3; do timed '1000 waiting' --dry-run; done | sort -n | sed -n 2p)
add_posts 9000
race "queue of 10,000 posts / of 1,000, beside $done_before done" '<=10' "timed '10000 waiting' --dry-run" \
  "echo $short_queue"
