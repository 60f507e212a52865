# shellcheck shell=bash
lines --list
