# shellcheck shell=bash
lines "$ROOT/share/samples/lighthouse"
