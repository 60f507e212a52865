# shellcheck shell=bash
fixture-gen office office >/dev/null
lines office
