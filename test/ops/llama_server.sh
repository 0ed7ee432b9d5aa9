# shellcheck shell=bash
# "merit classify" and "merit judge" against llama.cpp's server. Its model has random weights, so this tests the
# protocol and says nothing of accuracy.
weights=${MERIT_DATA:-}/services/llm/random.gguf
if ! command -v llama-server >/dev/null || [[ ! -f $weights ]]; then
  echo '1..0 # SKIP it needs llama-server on PATH, and services/llm/random.gguf in MERIT_DATA'
  exit
fi
# shellcheck source=test/support/ops.sh
source test/support/ops.sh
# shellcheck source=test/methods/agent_pulse/support.sh
source test/methods/agent_pulse/support.sh

llama-server -m "$weights" --host 127.0.0.1 --port 0 -t 1 -c 8192 -np 1 --offline --chat-template chatml \
  --api-key "$MODEL_KEY" &>"$WORK/llama.log" &
eventually grep -q 'server is listening on' "$WORK/llama.log"
url=$(grep -Eom1 'http://127.0.0.1:[1-9][0-9]*' "$WORK/llama.log")/v1
use_llama() { use_model "{url: \"$url\", name: \"random\", parallel: 1, max_tokens: 400, ${1:-}}"; }
tokens() { awk '$2 == "tokens" && $1 > 0' "$WORK/output" | wc -l; }

sql -c "SELECT merit.create_board('apis', 'agent_pick')" -c "SELECT apis.add_subject('findly')" \
  -c "SELECT apis.add_query('news', 'Question ' || n) FROM generate_series(1, 4) AS n" \
  -c "SELECT apis.log_benchmark('findly', 'tester', query, CASE id WHEN 2 THEN repeat('x', 9000) ELSE 'An answer, é.' END, 5)
    FROM apis.queries" >/dev/null

use_llama
is "$(MODEL_KEY=another-key summarised judge apis) $(said 'key is missing or wrong')" \
  '4 still waiting, 1 calls, status 2 key is missing or wrong' 'a wrong key stops the run'
use_llama 'max_tokens: 2'
is "$(summarised judge apis) $(said 'Raise model.max_tokens')" '4 still waiting, 3 calls, status 2 Raise model.max_tokens' \
  'so does too low a limit on tokens'
use_llama 'protocol: "anthropic", max_tokens: 8'
is "$(summarised judge apis | grep -o 'status.*') $(tokens) $(sql -c 'SELECT count(*) FROM apis.bad_answers')" 'status 2 2 0' \
  "its version of Anthropic's protocol takes the request but enforces no schema, for which no response is blamed"
use_llama
is "$(summarised judge apis) $(tokens)" '3 responses judged, 1 set aside, 4 calls, status 0 2' 'it obeys the schema of a score'
is "$(sql -c 'SELECT row_id, fault FROM apis.bad_answers')" '2|too long' 'a response is too long for its context'

new_board pulse '{"verification_reports": 1}'
post 'Anvil is fast.' 'Quill 2 is slow.'
# Left alone, random weights never end a list or a number. These tokens are "]", "," and "0".
use_llama 'options: {logit_bias: {"96": 30, "47": 20, "51": 10}}'
is "$(classify) $(ask 'SELECT count(*) FROM @.classifications')" '2 posts classified, 2 calls, status 0 2' \
  "it obeys the board's schema"
merit label pulse --post github:1 <<<'anvil speed=2' >/dev/null
is "$(classify --verify) $(ask 'SELECT missed, passed FROM @.verifications')" 'status 1 1|f' 'and is not verified'
done_testing
