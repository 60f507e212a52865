"""usage: extends.py OLD NEW

Prints where the NDJSON of NEW differs from OLD by more than added keys, and then exits 1.
"""

import json
import sys
from pathlib import Path


def number(text):
    return ("number", text)


def rows(path):
    lines = Path(path).read_bytes().splitlines()
    return [json.loads(line, parse_int=number, parse_float=number) for line in lines]


def changes(place, old, new):
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            if key in new:
                yield from changes(f"{place}.{key}", value, new[key])
            else:
                yield f"{place}.{key} is gone"
    elif isinstance(old, list) and isinstance(new, list):
        if len(old) != len(new):
            yield f"{place} had {len(old)} items, and has {len(new)}"
        for index, pair in enumerate(zip(old, new, strict=False)):
            yield from changes(f"{place}[{index}]", *pair)
    elif old != new:
        yield f"{place} was {old!r}, and is {new!r}"


if __name__ == "__main__":
    found = list(changes("rows", rows(sys.argv[1]), rows(sys.argv[2])))
    print(*found, sep="\n")
    sys.exit(1 if found else 0)
