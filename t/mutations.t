#!/usr/bin/env bash
# Small changes to sound input: the scanner judges them as Python does, and a seal catches them all.
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"

agrees_with_python() {
	need python3
	RUNTAPE_PORTABLE=$1 python3 "$ROOT/t/json-oracle.py" "$1" 3000
}
check "the scanner's verdicts are those of Python's json module" agrees_with_python 0
check "and so are the portable scanner's" agrees_with_python 1

flips() {
	need python3
	python3 "$ROOT/t/flips.py" "$@"
}

sealed_run() {
	lines 'name: r' 'people: {p: P}' 'agents: {a: A}' 'rooms: {r: [a]}' 'script: [p: Hi]' >spec
	run 0 fixture-gen spec run
	flips run run
}
check "a change to any byte of a run's artifacts is caught, in that artifact" sealed_run

tape() {
	sim-record --scenario orchard --ticks 0 >tape
	flips tape tape
}
check 'so is a change to any byte of a recorded tape' tape

ledger() {
	lines 'name: d' 'ingress: {id: in}' 'nodes: [{id: a, needs: in}]' 'script: [put: {id: x}]' >spec
	run 0 fixture-gen spec state
	flips ledger state/receipts.json
}
check 'and any change to the content of a ledger' ledger

finish
