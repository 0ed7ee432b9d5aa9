"""A stand-in for a language model, in both protocols. A handler for stand_in.py, with one argument: a delay in seconds.

As a judge it gives 4 to a response with a digit, and 2 to any other. As a classifier it goes by WORDS, for the subjects
whose names are in the text. An input that holds "@TRAP", or a model named "@TRAP", meets that trap. With "@TRAP*2" it
meets it only the first two times. "@say TEXT" makes the rest the answer.
"""
import collections
import itertools
import json
import os
import re
import time

from stand_in import ARGUMENTS, Reply

DELAY = float(ARGUMENTS[0]) if ARGUMENTS else 0
DIMENSIONS = ["code_quality", "reliability", "speed", "value", "usability", "limits"]
WORDS = {"fast": ("speed", 2), "slow": ("speed", -2), "crash": ("reliability", -2), "clean": ("code_quality", 1)}
limited_until = {}
met = collections.defaultdict(itertools.count)


def classify(instructions, post):
    values = dict(value for word, value in WORDS.items() if word in post["text"].lower())
    mentions = []
    for subject in map(json.loads, re.findall(r'^\{"slug".*', instructions, re.MULTILINE)):
        if values and subject["name"].lower() in post["text"].lower():
            dimensions = dict.fromkeys(DIMENSIONS) | values
            mentions.append({"subject": subject["slug"], "attribution": 1, "dimensions": dimensions})
    return {"kind": "experience", "experience": "firsthand", "confidence": 1, "themes": [], "mentions": mentions}


def openai_message(text, stop):
    message = {"role": "assistant", "content": None if stop == "refusal" else text, "refusal": None}
    if stop == "refusal":
        message["refusal"] = "I cannot help with that."
    reason = {"cut": "length", "filter": "content_filter"}.get(stop, "stop")
    choice = {"index": 0, "message": message, "finish_reason": reason}
    return {"object": "chat.completion", "choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 7}}


def anthropic_message(text, stop):
    return {
        "type": "message",
        "content": [{"type": "thinking", "thinking": "Let me see."}, {"type": "text", "text": text}],
        "stop_reason": {"cut": "max_tokens", "refusal": "refusal", "filter": "refusal"}.get(stop, "end_turn"),
        "usage": {"input_tokens": 30, "cache_read_input_tokens": 70, "cache_creation_input_tokens": None,
                  "output_tokens": 7},
    }


def error(status, kind, message, code=None, **headers):
    return Reply({"type": "error", "error": {"type": kind, "message": message, "code": code}}, status, headers, DELAY)


def unsupported(body, is_anthropic):
    """What the real services refuse, although their specifications allow it."""
    if is_anthropic:
        schema = json.dumps(body["output_config"]["format"]["schema"])
        return re.search(r'"(minimum|maximum|maxItems)":', schema) or body.get("temperature", 1) != 1
    schema = json.dumps(body["response_format"]["json_schema"]["schema"])
    return re.search(r'"enum": \[[^]]*\\"', schema) or "max_tokens" in body


def errors(is_anthropic, key):
    bad = "invalid_request_error"
    either = {
        "limited": error(429, "rate_limit_error", "Slow down.", **{"retry-after": "1"}),
        "closed": error(429, "rate_limit_error", "Come back tomorrow.", **{"retry-after": "86400"}),
        "huge": error(429, "tokens", "Request too large for this model on tokens per min (TPM)."),
        "broken": error(500, "api_error", "Internal server error"),
        "key": error(401, "authentication_error", f"Incorrect API key provided: {key[:-4]}****"),
        "echo": error(400, bad, f"Unexpected header {key}"),
        "missing": error(404, "not_found_error", "No such model."),
        "policy": error(400, bad, "The prompt was filtered.", "content_filter"),
        "moved": Reply("", 307, {"location": "/elsewhere"}),
        "page": Reply("<html>Sign in to this network</html>"),
        "hang": Reply(hang=True),
        "drop": Reply(drop=True),
    }
    if is_anthropic:
        return either | {
            "overloaded": error(529, "overloaded_error", "Overloaded"),
            "quota": error(400, bad, "Your credit balance is too low to access the API."),
            "long": error(400, bad, "prompt is too long: 200001 tokens > 200000 maximum"),
        }
    return either | {
        "overloaded": error(503, "server_error", "The engine is overloaded."),
        "quota": error(429, "insufficient_quota", "You exceeded your current quota.", "insufficient_quota"),
        "long": error(400, bad, "Too many tokens.", "context_length_exceeded"),
    }


def answer(request):
    is_anthropic = request.path == "/v1/messages"
    if not is_anthropic and request.path != "/v1/chat/completions":
        return Reply("Not found", 404)
    body = request.json()
    if unsupported(body, is_anthropic):
        return error(400, "invalid_request_error", "Unsupported request.")
    given = json.loads(body["messages"][-1]["content"])
    text = given.get("text") or given.get("response") or ""
    if "response" in given:
        said = json.dumps({"score": 4 if re.search(r"\d", text) else 2})
    else:
        instructions = body["system"][0]["text"] if is_anthropic else body["messages"][0]["content"]
        said = json.dumps(classify(instructions, given))

    trap = None
    for place in body["model"], text:
        found = re.search(r"@([a-z]+)(?:\*(\d+))? ?(.*)", place)
        if found and next(met[request.path, place]) < int(found[2] or 1e9):
            trap, rest = found[1], found[3]
    if trap == "limited" and time.monotonic() >= limited_until.setdefault(request.path, time.monotonic() + 1):
        trap = None
    if trap == "say":
        said = rest
    # Until the test makes the file that is named.
    while trap == "until" and not os.path.exists(rest):
        time.sleep(0.02)
    if trap:
        failure = errors(is_anthropic, request.headers.get("x-api-key") or request.headers.get("authorization", ""))
        if trap in failure:
            return failure[trap]
    # Even an answer that is cut off may be whole JSON.
    message = (anthropic_message if is_anthropic else openai_message)(said, trap)
    return Reply(message, delay=DELAY, truncate=trap == "truncate")
