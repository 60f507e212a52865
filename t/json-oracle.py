"""Holds the scanner's verdicts to those of Python's json module, on seeded mutations.

usage: json-oracle.py SEED COUNT

Each mutant is a field of a record in a file of its own, and timeline-order reads them all.
"""

import json
import random
import subprocess
import sys
from pathlib import Path

VALUES = [
    b'{"a":[1,-0.5e+3,true,false,null],"b":{"":{}},"c":[[],"x"]}',
    b'"plain text that is longer than one vector, \\"quoted\\" \\\\ \\/ \\b\\f\\n\\r\\t"',
    b"[0,10,200,3000,-4,55,666,7777,8,99,100,1100,12,13,14,15,16,17,18,19,20,21,22,23]",
    '["é߿ࠀ€\ud7ff\uffff😀\U0010ffff","\\u00e9\\ud83d\\ude00\\udc00"]'.encode(),
    b'[ 1.25E-2 ,\r\n\t{ "k" : -0 } ]',
    b"12345678901234567890.5",
]
PIECES = [bytes([b]) for b in b"{}[]\",:\\/ \t\r\n\f\v\x00\x1f\x7f0019-+.eEutfnx'"]
PIECES += [
    bytes([b]) for b in b"\x80\x8f\x90\x9f\xa0\xbf\xc0\xc2\xe0\xed\xf0\xf4\xf5\xff"
]
PIECES += [
    b"NaN",
    b"Infinity",
    b"null",
    b"\\u",
    b"//",
    b"\xef\xbb\xbf",
    b"\xed\xa0\x80",
    b"",
]


def mutant(chance, number):
    value = chance.choice(VALUES)
    for _ in range(chance.choice([1, 1, 1, 2, 3])):
        at = chance.randrange(len(value) + 1)
        value = value[:at] + chance.choice(PIECES) + value[at + chance.randint(0, 2) :]
    before, after = (b" " * chance.randrange(40) for _ in range(2))
    return b'{"ts":%d,"x":%s%s%s}' % (number, before, value, after)


def refuse(word):
    raise ValueError(f"{word} is not JSON")


def python_reads(text):
    try:
        return json.loads(text.decode(), parse_constant=refuse)
    except ValueError:
        return None


def tool_reads(count):
    """The record in each file that has no fault."""
    command = ["timeline-order", "--report", "report", *map(str, range(count))]
    done = subprocess.run(command, capture_output=True, check=False)
    assert done.returncode == 1, done.stderr
    rows = map(json.loads, Path("report").read_bytes().splitlines())
    bad = {int(row["file"]) for row in rows if row["kind"] == "bad-record"}
    records = map(json.loads, done.stdout.split(b"\n")[:-1])
    return {record["ts"]: record for record in records if record["ts"] not in bad}


def main(seed, count):
    chance = random.Random(seed)
    texts = [mutant(chance, number) for number in range(count)]
    for number, text in enumerate(texts):
        Path(str(number)).write_bytes(text)
    read = tool_reads(count)
    for number, text in enumerate(texts):
        assert read.get(number) == python_reads(text), text
    assert count / 20 < len(read) < count / 2, len(read)


main(*map(int, sys.argv[1:]))
