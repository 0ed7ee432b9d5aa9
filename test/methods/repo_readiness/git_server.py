"""A stand-in for a git host, which serves the repositories in the first argument. Under /private it wants a token."""
import base64
import os
import subprocess

from stand_in import ARGUMENTS, Reply


def answer(request):
    _, place, rest = request.path.split("/", 2)
    credential = request.headers.get("authorization", "Basic ").split(" ")[1]
    if place == "moved":
        return Reply(status=301, headers={"Location": ARGUMENTS[1] + request.target.replace("moved", "public", 1)})
    if place == "echo":
        return Reply(base64.b64decode(credential), 403, {"Content-Type": "text/plain"})
    if place == "slow" and "deepen" in request.body:
        return Reply(hang=True)
    if place == "private" and not base64.b64decode(credential).endswith(b":made-up-secret"):
        return Reply(status=401, headers={"WWW-Authenticate": "Basic"})
    variables = {"PATH": os.environ["PATH"], "GIT_PROJECT_ROOT": ARGUMENTS[0], "GIT_HTTP_EXPORT_ALL": "1",
                 "PATH_INFO": "/" + rest, "QUERY_STRING": request.target.partition("?")[2],
                 "REQUEST_METHOD": request.method, "CONTENT_TYPE": request.headers.get("content-type", ""),
                 "GIT_PROTOCOL": request.headers.get("git-protocol", "")}
    sent = subprocess.run(["git", "http-backend"], input=request.body.encode(), env=variables, capture_output=True).stdout
    head, _, body = sent.partition(b"\r\n\r\n")
    headers = dict(line.split(": ", 1) for line in head.decode().split("\r\n"))
    return Reply(body, int(headers.pop("Status", "200")[:3]), headers)
