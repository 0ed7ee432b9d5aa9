"""A stand-in for an outside service, on a free port of the loopback.

Usage: stand_in.py HANDLER.py LOG [ARGUMENT...]

HANDLER.py defines answer(request), which returns a Reply and may run on several threads at once. It can import Reply
and ARGUMENTS from here. The server prints its URL, appends each request to LOG as a line of JSON before it is answered,
and ends with the process that started it.
"""
import json
import os
import runpy
import sys
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

ARGUMENTS = sys.argv[3:]


@dataclass
class Request:
    method: str
    target: str  # as it was sent
    path: str
    query: dict
    headers: dict  # by name in lower case
    body: str
    origin: str  # this server's own URL

    def json(self):
        return json.loads(self.body)


@dataclass
class Reply:
    body: object = b""  # bytes or text as they are, and anything else as JSON
    status: int = 200
    headers: dict = field(default_factory=dict)
    delay: float = 0  # seconds before the first byte
    pause: float = 0  # seconds between the two halves of the body
    truncate: bool = False  # closes the connection after the first half
    hang: bool = False  # sends nothing, until the client gives up
    drop: bool = False  # sends nothing, and closes the connection


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def serve(self):
        path, _, query = self.path.partition("?")
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode(errors="replace")
        headers = {name.lower(): ", ".join(self.headers.get_all(name)) for name in self.headers}
        request = Request(self.command, self.path, path, dict(parse_qsl(query, keep_blank_values=True)), headers, body,
                          self.server.origin)
        # Opened each time, so that a test may empty or remove it.
        with self.server.log_lock, open(self.server.log, "a") as log:
            print(json.dumps(vars(request)), file=log)
        self.reply(self.server.answer(request))

    do_GET = do_HEAD = do_POST = do_PUT = do_PATCH = do_DELETE = do_OPTIONS = serve

    def reply(self, reply):
        time.sleep(reply.delay)
        if reply.hang:
            self.rfile.read()
        if reply.hang or reply.drop or reply.truncate:
            self.close_connection = True
        if reply.hang or reply.drop:
            return
        body = reply.body if isinstance(reply.body, (bytes, str)) else json.dumps(reply.body)
        body = body.encode() if isinstance(body, str) else body
        headers = {"content-type": "application/json", "date": self.date_time_string(), "content-length": len(body)}
        self.send_response_only(reply.status)
        for name, value in (headers | {name.lower(): value for name, value in reply.headers.items()}).items():
            self.send_header(name, value)
        self.end_headers()
        if self.command == "HEAD":
            return
        if reply.pause or reply.truncate:
            self.wfile.write(body[:len(body) // 2])
            time.sleep(reply.pause)
            body = b"" if reply.truncate else body[len(body) // 2:]
        self.wfile.write(body)


class Server(ThreadingHTTPServer):
    request_queue_size = 256
    log_lock = threading.Lock()
    parent = os.getppid()

    def service_actions(self):
        if os.getppid() != self.parent:
            os._exit(0)

    # Tests kill clients on purpose.
    def handle_error(self, request, client_address):
        if not isinstance(sys.exc_info()[1], ConnectionError):
            super().handle_error(request, client_address)


if __name__ == "__main__":
    sys.modules["stand_in"] = sys.modules[__name__]
    sys.path.insert(0, os.path.dirname(sys.argv[1]))
    server = Server(("127.0.0.1", 0), Handler)
    server.origin = f"http://127.0.0.1:{server.server_port}"
    server.log = sys.argv[2]
    server.answer = runpy.run_path(sys.argv[1])["answer"]
    print(server.origin, flush=True)
    server.serve_forever(poll_interval=0.2)
