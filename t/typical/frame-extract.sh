# shellcheck shell=bash
lines '{"kind":"header","format":"runtape/1","run":"r","source":"recording"}' \
	'{"kind":"frame","tick":0,"obs":[1,2],"mask":[1,0]}' '{"kind":"end","faults":0}' >run.tape
lines actions run.tape
