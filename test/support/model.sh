# shellcheck shell=bash
# The stand-in model of model.py. Source tap.sh first, or set WORK to a folder.
# shellcheck source=test/support/stand_in.sh
source test/support/stand_in.sh

export MODEL_KEY=made-up-key-0123456789
model=

# start_model [DELAY]: `requests model` then counts its calls.
# shellcheck disable=SC2120
start_model() { stand_in model test/support/model.py "$@"; }

# model_settings [JQ_OBJECT]: the value of "model" in a settings file, with some keys changed.
# shellcheck disable=SC2120
model_settings() {
  jq -cn --arg url "$model/v1" "{protocol: \"openai\", url: \$url, name: \"stand-in\", key_env: \"MODEL_KEY\"} + ${1:-"{}"}"
}

# use_model [JQ_OBJECT]: writes $WORK/merit.json with those alone.
# shellcheck disable=SC2120
use_model() { echo "{\"model\": $(model_settings "$@")}" >"$WORK/merit.json"; }

# summarised COMMAND BOARD [OPTION...]: runs it on $WORK/merit.json, and prints its counts and exit status on one line.
# Its messages go to $WORK/messages, and the stand-in's earlier requests are forgotten.
summarised() {
  local status=0
  [[ -z $model ]] || forget_requests model
  merit "$@" --config "$WORK/merit.json" >"$WORK/output" 2>"$WORK/messages" || status=$?
  awk -v status=$status '$1 ~ /^[1-9][0-9]*$/ && $2 != "tokens" { sub(/,.*/, ""); $1 = $1; printf "%s, ", $0 }
    END { print "status " status }' "$WORK/output"
}

# The inputs that the stand-in has received, as a jq filter's array.
inputs() { requests model "map(.body | fromjson | .messages[-1].content | fromjson) | $1"; }

# follows_schemas DESCRIPTION: the stand-in's requests are valid by the services' own specifications.
follows_schemas() {
  local folder=${MERIT_DATA:-}/services/llm
  if [[ ! -d $folder ]]; then
    is '' '' "$1 # SKIP MERIT_DATA has no services/llm"
    return
  fi
  silent "$1" /usr/bin/python3 - "$folder" "$WORK/model.requests" <<'PYTHON'
import json, sys, jsonschema
names = {"/v1/messages": ("anthropic", "CreateMessageParams"), "/v1/chat/completions": ("openai", "CreateChatCompletionRequest")}
requests = [json.loads(line) for line in open(sys.argv[2])]
service, name = names[requests[0]["path"]]
validator = jsonschema.Draft202012Validator(json.load(open(f"{sys.argv[1]}/{service}.schema.json")) | {"$ref": "#/$defs/" + name})
for request in requests:
    validator.validate(json.loads(request["body"]))
PYTHON
}
