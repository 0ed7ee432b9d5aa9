"""Made-up search APIs, for stand_in.py. The first part of the path says how one behaves; at /obeys, the query does."""
import gzip
import os
import socket
import threading
import time

from stand_in import ARGUMENTS, Reply

HITS = {"hits": ["one", "two"]}
REPLIES = {
    "empty": Reply({"hits": []}),
    "figures": Reply({"hits": ["It is 42."]}),
    "html": Reply("<p>Sign in</p>", headers={"Content-Type": "text/html"}),
    "binary": Reply(b"a\x00b\xffc"),
    "hang": Reply(hang=True),
    "drop": Reply(drop=True),
    "truncate": Reply(HITS, truncate=True),
    "dawdle": Reply(HITS, pause=0.3),
    "slow": Reply(HITS, delay=2.05),
    "huge": Reply({"hits": ["é" * (1 << 18)]}),
    "bomb": Reply(gzip.compress(b" " * (4 << 20)), headers={"Content-Encoding": "gzip"}),
    "busy": Reply(status=429, headers={"Retry-After": 600}),
    "closed": Reply(status=503, headers={"Retry-After": 600}),
    "cookie": Reply(HITS, headers={"Set-Cookie": "session=1"}),
}
limited_until = []
lock = threading.Lock()
held_sockets = []


def silent_port():
    """One whose queue is full, so that a new connection gets no answer."""
    server = socket.create_server(("127.0.0.1", 0), backlog=0)
    held_sockets.extend([server, socket.create_connection(server.getsockname())])
    return server.getsockname()[1]


def answer(request):
    mode = request.path.split("/")[1]
    if mode == "obeys":
        mode = request.query["q"].split()[0]
    if mode.isdigit():
        return Reply({"error": "made up"}, int(mode), {"Location": request.origin + "/elsewhere"})
    if mode == "silent-port":
        return Reply(str(silent_port()))
    if mode == "echo":
        return Reply({"hits": [request.target, request.headers]})
    if mode == "says":
        return Reply(request.query["q"])
    if mode == "limited":  # for a second from its first request
        with lock:
            limited_until[:] = limited_until or [time.monotonic() + 1]
        if time.monotonic() < limited_until[0]:
            return Reply(status=429, headers={"Retry-After": 1})
    while mode == "gated" and not os.path.exists(ARGUMENTS[0]):
        time.sleep(0.01)
    return REPLIES.get(mode, Reply(HITS))
