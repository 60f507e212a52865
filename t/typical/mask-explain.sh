# shellcheck shell=bash
lines '{"mask":[1,0],"reasons":{"1":{"reason":"wait"}}}' '{"mask":[1,1]}' >steps
lines steps
