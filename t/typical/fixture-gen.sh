# shellcheck shell=bash
lines masked-relay relay
