"""Replays what GitHub and Hacker News once sent, from the folder in the first argument.

For a rate limit, name its recording as the owner of the repository: testHandler_Wait/x.
"""
import json
import re
import time
from pathlib import Path

from stand_in import ARGUMENTS, Reply

FOLDER = Path(ARGUMENTS[0])


def replay(request, pattern):
    mapping = next((FOLDER / "github/recorded").glob(pattern))
    sent = json.loads(mapping.read_text())["response"]
    body = sent.get("body") or (mapping.parent.parent / "__files" / sent["bodyFileName"]).read_bytes()
    # The recorder's templates stand for the time, and for a reset three seconds later.
    headers = {name: str(int(time.time()) + 3) if "{{" in str(value) else str(value).replace("https://api.github.com", request.origin)
               for name, value in sent["headers"].items() if name not in ("Date", "Transfer-Encoding")}
    return Reply(body, sent["status"], headers)


def hacker_news(request):
    since, until = map(int, re.findall(r"\d+", request.query["numericFilters"]))
    replies = json.loads((FOLDER / "hacker_news/algolia-2014.json").read_text())
    hits = {hit["objectID"]: hit for entry in replies for hit in entry["reply"].get("hits", [])
            if since <= hit["created_at_i"] <= until and {"story", "comment"} & set(hit["_tags"])}
    return Reply({"hits": sorted(hits.values(), key=lambda hit: -hit["created_at_i"]), "nbHits": len(hits)})


def answer(request):
    if request.path.startswith("/hn/"):
        return hacker_news(request)
    if limit := re.search(r"testHandler\w+", request.path):
        return replay(request, f"{limit[0]}/mappings/2-*")
    if request.path.endswith("/releases"):
        return Reply([]) if "page" in request.query else replay(request, "listReleases/mappings/4-*")
    if request.path.endswith("/comments"):
        return replay(request, "testQueryIssues/mappings/10-*")
    # Of the 16 pages, only the first and the last were kept.
    return replay(request, f"testGetIssues/mappings/{19 if 'page' in request.query else 4}-*")
