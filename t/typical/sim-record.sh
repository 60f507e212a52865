# shellcheck shell=bash
lines --scenario orchard --ticks 20
