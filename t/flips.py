"""Changes each byte of something sealed in turn, and has manifest-verify judge all the copies.

usage: flips.py run|tape|ledger PATH
"""

import json
import subprocess
import sys
from pathlib import Path


def flipped(data, at, bit):
    return data[:at] + bytes([data[at] ^ bit]) + data[at + 1 :]


def verify(targets):
    done = subprocess.run(
        ["manifest-verify", *targets], capture_output=True, check=False
    )
    assert done.returncode in (0, 1, 2), done.stderr[-2000:]
    return [json.loads(line) for line in done.stdout.splitlines()]


def flip_run(run):
    """Copy N has byte N changed in each artifact that is so long. Just those must fail."""
    manifest = (run / "manifest.json").read_bytes()
    paths = [artifact["path"] for artifact in json.loads(manifest)["artifacts"]]
    files = {path: (run / path).read_bytes() for path in paths}
    copies = [str(at) for at in range(max(map(len, files.values())))]
    wanted = []
    for at, copy in enumerate(copies):
        for path, data in files.items():
            Path(copy, path).parent.mkdir(parents=True, exist_ok=True)
            Path(copy, path).write_bytes(
                flipped(data, at, 1 << at % 8) if data[at:] else data
            )
            wanted.append("mismatch" if data[at:] else "ok")
        Path(copy, "manifest.json").write_bytes(manifest)
        wanted.append(False)
    assert [row.get("status", row.get("ok")) for row in verify(copies)] == wanted


def flip_file(path, content):
    """A copy may pass only if its content is the same."""
    data = path.read_bytes()
    copies = {
        f"{at}-{bit}": flipped(data, at, bit)
        for at in range(len(data))
        for bit in (1, 32)
    }
    for name, copy in copies.items():
        Path(name).write_bytes(copy)
    passed = [row["target"] for row in verify([path, *copies]) if row.get("ok")]
    assert passed[0] == str(path)
    for name in passed[1:]:
        assert content(copies[name]) == content(data), name


def tape_content(tape):
    """The digest in the end record may be in either case."""
    lines, _, digest = tape.rpartition(b'"sha256":')
    return lines, digest[:66].lower(), digest[66:]


def main(kind, path):
    if kind == "run":
        flip_run(Path(path))
    else:
        flip_file(Path(path), json.loads if kind == "ledger" else tape_content)


main(*sys.argv[1:])
