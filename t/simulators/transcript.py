"""Stands in for a gym bridge by replaying a transcript, and fails on any other request.

usage: transcript.py FILE

A line of FILE is {"dir": "to_sim" or "from_sim", "msg": ...}.
"""

import json
import sys


def essence(request):
    """Without what a client is free to choose."""
    request = {k: v for k, v in request.items() if k not in ("id", "expect")}
    for env in request.get("envs", []):
        env.pop("hash", None)
    return request


with open(sys.argv[1], encoding="utf-8") as file:
    messages = [json.loads(line)["msg"] for line in file]

for wanted, reply in zip(messages[::2], messages[1::2]):
    request = json.loads(sys.stdin.readline() or "{}")
    if essence(request) != essence(wanted):
        sys.exit(f"wanted {wanted}, but got {request}")
    for key, value in request.get("expect", {}).items():
        if reply["contract"][key] != value:
            sys.exit(f"the contract's {key} is not {value}")
    print(json.dumps({**reply, "id": request["id"]}), flush=True)

if sys.stdin.read():
    sys.exit("a request follows the transcript's last")
