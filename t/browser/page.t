#!/usr/bin/env bash
# Runs page.mjs, which writes its own TAP.
# shellcheck source=t/lib.sh
. "${0%/*}/../lib.sh"

for program in node chromium; do
	command -v $program >/dev/null && continue
	check 'the page, in a browser' need $program
	finish
	exit
done
cd "$SCRATCH" && SHARED=$SHARED TMPDIR=$SCRATCH timeout 300 node "$ROOT/t/browser/page.mjs"
