"""Plays the tapes on standard input in Gymnasium itself, and fails if a frame differs.

usage: gym_oracle.py ID
"""

import json
import sys

import gymnasium
import numpy

frames = 0
for record in map(json.loads, sys.stdin):
    if record["kind"] == "header":
        env = gymnasium.make(sys.argv[1])
        obs, info = env.reset(seed=record["seed"])
        reward = terminated = truncated = None
    elif record["kind"] == "frame":
        if record["tick"]:
            obs, reward, terminated, truncated, info = env.step(record["action"]["id"])
        status = "terminated" if terminated else "truncated" if truncated else "running"
        assert record["obs"] == numpy.ravel(obs).tolist(), record
        assert record.get("mask", []) == list(info.get("action_mask", [])), record
        assert (record.get("reward"), record["status"]) == (reward, status), record
        frames += 1
assert frames
