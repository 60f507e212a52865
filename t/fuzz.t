#!/usr/bin/env bash
# Each fuzz target keeps its promises on its seeds, which include what once broke it.
# shellcheck source=t/lib.sh
. "$(dirname "$0")/lib.sh"

replays() {
	local inputs=("$SCRATCH/seeds/$1"/*)
	"$BUILD/fuzz/$1" "${inputs[@]}" >"$OUT" 2>"$ERR" || {
		tac "$ERR" | sed '/^replaying /q' | tac
		return 1
	}
	out_is ${#inputs[@]}
}

check 'the tools make the seeds' "$ROOT/t/fuzz/seeds" "$SCRATCH/seeds"
for source in "$ROOT"/t/fuzz/*.c; do
	grep -q '^void fuzz(' "$source" || continue
	target=$(basename "$source" .c)
	check "$target: the seeds break nothing" replays "$target"
done
finish
