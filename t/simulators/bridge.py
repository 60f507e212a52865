"""A small world behind version 1 of the gym bridge's protocol.

usage: bridge.py [TYPE STATEMENT]

It logs requests in `requests`, and the integers behind each observation in `truth`. The
statement may spoil each `reply` of that type; with the type `slots`, it may change SLOTS.
"""

import json
import random
import sys

# block, rule, divisor, least, most
SLOTS = [
    ["gate", "flag", 1, 0, 1],
    ["store", "ratio", 49, 0, 1],
    ["store", "ratio", 1000000, 0, 1],
    ["store", "ratio", 10**15 - 1, 0, 1],
    ["mood", "bounded", 1, -1, 1],
    ["mood", "identity", 1, -5, 5],
]
TARGETS = [[7, 1], [8, 2]]


def spoil(kind, reply):
    if sys.argv[1:2] == [kind]:
        exec(sys.argv[2])  # noqa: S102
    return reply


def log(name, value):
    with open(name, "a", encoding="utf-8") as file:
        print(json.dumps(value, separators=(",", ":")), file=file)


def encoding():
    lines = [f"toy-observation-layout/1\tslots={len(SLOTS)}"]
    for index, (block, *rule) in enumerate(SLOTS):
        position = [slot[0] for slot in SLOTS[:index]].count(block)
        lines.append("\t".join(map(str, [index, block, position, *rule, "-"])))
    return "\n".join(lines)


def digest():
    value = 0xCBF29CE484222325
    for byte in encoding().encode():
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return f"{value:016x}"


class World:
    def __init__(self, env):
        assert 0 <= env["runSeed"] < 2**32 and env["worldTickCap"] >= 1
        self.dice = random.Random(env["runSeed"])
        self.cap = env["worldTickCap"]
        self.tick = self.illegal = 0
        self.status = "running"

    def observe(self):
        """Numbers of every magnitude, so that some floats have an exponent."""
        truth, floats = [], []
        for _, rule, divisor, least, most in SLOTS:
            factor = 1024 if rule == "bounded" else divisor
            value = self.dice.randint(least * factor, most * factor)
            truth.append(value >> self.dice.randrange(factor.bit_length()))
            floats.append(truth[-1] / factor)
        log("truth", truth)
        return floats

    def view(self):
        return {
            "env": 0,
            "observation": self.observe(),
            "mask": [1, 0, 1, 0],
            "candidates": [{"action": 2, "slots": 4, "occupied": TARGETS}],
            "status": self.status,
            "worldTick": self.tick,
            "illegalActionCount": self.illegal,
        }

    def step(self, env):
        assert self.status == "running"
        self.tick += 1
        if self.tick == self.cap:
            self.status = "truncated"
        rejection = None
        if env["action"] == 1:
            rejection = "masked"
        elif env["action"] == 2 and env["slot"] >= len(TARGETS):
            rejection = "empty-slot"
        elif env["action"] == 3:
            self.status = "ascended"
        if not rejection:
            return {**self.view(), "admitted": True}
        self.illegal += 1
        return {**self.view(), "admitted": False, "rejection": rejection}


spoil("slots", None)
for request in map(json.loads, sys.stdin):
    log("requests", request)
    if request["type"] == "hello":
        contract = {"scenarioId": "toy", "observationLayoutDigest": digest()}
        reply = {"type": "ready", "contract": contract}
    elif request["type"] == "describe":
        reply = {"type": "layout", "encoding": encoding()}
    elif request["type"] == "reset":
        world = World(*request["envs"])
        reply = {"type": "observation", "envs": [world.view()]}
    elif request["type"] == "step":
        reply = {"type": "step", "envs": [world.step(*request["envs"])]}
    else:
        reply = {"type": "closed"}
    reply["id"] = request["id"]
    print(json.dumps(spoil(reply["type"], reply)), flush=True)
