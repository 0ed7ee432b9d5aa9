"""A stand-in for GitHub, and under /hn for Hacker News's search. Start it with start_feeds, of feeds.sh.

It serves the made-up world in a JSON file, which a test may replace at any time:

    {"repositories": {"acme/anvil": {
         "issues": [{"id": 1, "title": "Slow", "body": "It takes minutes.", "by": "user1", "age": 3600}],
         "comments": [{"id": 1, "body": "Here too."}],
         "releases": [{"tag_name": "v1.0", "age": 86400}]}},
     "moved": {"acme/old-name": "acme/anvil"},
     "hacker_news": [{"id": 1, "title": "Anvil is out"}, {"id": 2, "comment_text": "Anvil isn&#x27;t bad."}],
     "faults": [{"match": "/comments", "skip": 1, "times": 2, "reply": {"status": 502}}]}

An age, or that of an edit, "edited", is in seconds before the stand-in started. Other keys go into the reply as they
are. A fault meets the requests whose target holds "match". Its "reply" replaces parts of the true one, and "delete"
first removes the issue of that id.
"""
import dataclasses
import hashlib
import json
import os
import re
import threading
import time
from urllib.parse import urlencode

from stand_in import ARGUMENTS, Reply

STARTED = int(time.time())
OWN_KEYS = ("by", "age", "edited", "on")
lock = threading.Lock()
world, loaded = {}, None


def stamp(age):
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(STARTED - age))


def given(item):
    return {key: value for key, value in item.items() if key not in OWN_KEYS}


def user(login):
    links = "avatar events followers following gists html organizations received_events repos starred subscriptions"
    return {f"{link}_url": "https://example.org/" for link in links.split()} | {
        "login": login, "id": 1, "node_id": "U", "gravatar_id": "", "url": "https://example.org/", "site_admin": False,
        "type": "Bot" if login.endswith("[bot]") else "User"}


def post(item, page):
    age = item.get("age", 3600)
    return {"node_id": "N", "url": page, "html_url": page, "user": user(item.get("by", f"user{item['id']}")),
            "created_at": stamp(age), "updated_at": stamp(item.get("edited", age)), "author_association": "NONE"}


def issue(name, item):
    page = f"https://github.com/{name}/{'pull' if 'pull_request' in item else 'issues'}/{item['id']}"
    links = {f"{link}_url": page for link in ("comments", "events", "labels", "repository")}
    return post(item, page) | links | {"number": item["id"], "title": "", "body": None, "comments": 0, "state": "open",
                                       "locked": False, "labels": [], "assignee": None, "milestone": None,
                                       "closed_at": None} | given(item)


def comment(name, item):
    thread = f"https://github.com/{name}/{item.get('on', 'issues/1')}"
    return post(item, f"{thread}#issuecomment-{item['id']}") | {"issue_url": thread, "body": ""} | given(item)


def release(name, item):
    links = {key: f"https://github.com/{name}/releases" for key in
             ("url", "assets_url", "upload_url", "tarball_url", "zipball_url", "html_url")}
    at = stamp(item.get("age", 3600))
    return links | {"id": 1, "node_id": "R", "author": user("maker"), "name": None, "target_commitish": "main",
                    "assets": [], "draft": False, "prerelease": False, "created_at": at,
                    "published_at": None if item.get("draft") else at} | given(item)


def listed(name, kind, query):
    repository = world["repositories"][name]
    if kind == "releases":
        return sorted((release(name, item) for item in repository.get("releases", [])),
                      key=lambda item: item["created_at"], reverse=True)
    key, shape = ("issues", issue) if kind == "issues" else ("comments", comment)
    if key not in repository.setdefault("shaped", {}):
        repository["shaped"][key] = [shape(name, item) for item in repository.get(key, [])]
    state = query.get("state", "open")
    items = [item for item in repository["shaped"][key]
             if item["updated_at"] >= query.get("since", "") and state in ("all", item.get("state", state))
             and item["id"] not in world.get("deleted", [])]
    return sorted(items, key=lambda item: item[query.get("sort", "created") + "_at"],
                  reverse=query.get("direction") != "asc")


def github(request):
    names = list(world.get("repositories", {}))
    route = re.fullmatch(r"/(?:repos/([^/]+/[^/]+)|repositories/(\d+))/(releases|issues|issues/comments)", request.path)
    name = route and (names[int(route[2])] if route[2] else route[1].lower())
    present = world.get("moved", {}).get(name, name)
    if present not in names:
        return Reply({"message": "Not Found"}, 404)
    by_id = f"{request.origin}/repositories/{names.index(present)}/{route[3]}?"
    if present != name:
        return Reply({"message": "Moved Permanently"}, 301, {"Location": by_id + urlencode(request.query)})
    items = listed(name, route[3], request.query)
    size, page = min(int(request.query.get("per_page", 30)), 100), int(request.query.get("page", 1))
    if page * size > 1000:
        return Reply({"message": "Only the first 1000 results are available."}, 422)
    body = json.dumps(items[(page - 1) * size:page * size])
    etag = f'W/"{hashlib.sha256(body.encode()).hexdigest()}"'
    if request.headers.get("if-none-match") == etag:
        return Reply(status=304, headers={"ETag": etag})
    pages = {"prev": page - 1, "next": page + 1, "last": -(-len(items) // size)}
    links = ", ".join(f'<{by_id}{urlencode(request.query | {"page": number})}>; rel="{relation}"'
                      for relation, number in pages.items() if 0 < number <= pages["last"] and number != page)
    return Reply(body, headers={"ETag": etag} | ({"Link": links} if links else {}))


def hit(item):
    age = item.get("age", 3600)
    return {"objectID": str(item["id"]), "author": item.get("by", f"user{item['id']}"), "created_at": stamp(age),
            "created_at_i": STARTED - age} | given(item)


def hacker_news(request):
    bounds = dict(re.findall(r"created_at_i([<>]=)(\d+)", request.query["numericFilters"]))
    phrase = request.query["query"].strip('"').lower()
    hits = [found for found in map(hit, world.get("hacker_news", []))
            if int(bounds[">="]) <= found["created_at_i"] <= int(bounds["<="]) and phrase in str(found).lower()]
    hits.sort(key=lambda found: -found["created_at_i"])
    return Reply({"hits": hits[:min(int(request.query.get("hitsPerPage", 20)), 1000)], "nbHits": len(hits)})


def fault_for(request):
    for fault in world.get("faults", []):
        if fault.get("match", "") in request.target:
            fault["met"] = fault.get("met", 0) + 1
            if 0 < fault["met"] - fault.get("skip", 0) <= fault.get("times", float("inf")):
                return fault
    return {}


def answer(request):
    global world, loaded
    with lock, open(ARGUMENTS[0]) as file:
        status = os.fstat(file.fileno())
        if loaded != (status.st_ino, status.st_mtime_ns):
            world, loaded = json.load(file), (status.st_ino, status.st_mtime_ns)
        fault = fault_for(request)
        world.setdefault("deleted", []).append(fault.get("delete"))
        reply = hacker_news(request) if request.path == "/hn/search_by_date" else github(request)
    return dataclasses.replace(reply, **fault.get("reply", {}))
