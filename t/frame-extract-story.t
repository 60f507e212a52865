#!/usr/bin/env bash
# Replaying a sealed run or a trace at a cursor.
# shellcheck source=t/frame-extract-story.sh
. "${0%/*}/frame-extract-story.sh"

chat() {
	office
	run 0 frame-extract chat --at tick:4 in.tape
	rows_are '[.tick, .actor, .room, .badges, .mentions]' \
		'[0,"world","room:office:counter",["world","mention"],["heron"]]' \
		'[0,"heron","room:office:counter",["mention"],["magpie"]]' \
		'[0,"magpie","room:office:counter",[],[]]' \
		'[3,"magpie","room:office:cellar",["mention","seed"],["mole"]]' \
		'[3,"mole","room:office:cellar",["seed"],[]]' \
		'[4,"world","room:office:cellar",["not-delivered"],[]]'
	err_is
}
check 'a world message shows once, on its echo or as not delivered' chat

recalls() {
	office
	run 0 frame-extract chat in.tape
	rows_are 'select(.id == "moltnet:msg_tag") | .recalls[] | [.id, .agent, .memory]' \
		'["mneme:mole:5","mole","evt_daybook_4"]'
	run 0 frame-extract chat --at moltnet:msg_tag in.tape
	rows_are 'select(.id == "moltnet:msg_tag") | [.children, .recalls]' '[[],[]]'
}
check 'a recall is the very record that the turn cites, and the future stays hidden' recalls

minds() {
	office
	run 0 frame-extract minds --of mole in.tape
	rows_are '[.bank, .id, .twin]' '["daybook","evt_daybook_4",null]' \
		'["daybook","mneme:mole:3","evt_daybook_5"]' '["daybook","mneme:mole:5","evt_daybook_7"]'
	fixture-gen --scale 3 office long >/dev/null
	timeline-order -q long >in.tape
	frame-extract minds --all --of mole in.tape | jq -r .id >all
	[ "$(wc -l <all)" = 9 ]
	frame-extract minds --of mole in.tape | jq -r .id | diff - <(tail -n 6 all)
}
check 'a mind shows its latest six, and a recall once' minds

storylines() {
	office
	run 0 frame-extract storyline --of room:office:cellar --at moltnet:msg_shelf-nine in.tape
	rows_are 'select(.class == "message") | .when' past now future
	run 0 frame-extract storyline --of variable:queue in.tape
	rows_are .type rule.fired world.message
	frame-extract storyline --of team:owl-mind in.tape | jq -r .actor | sort -u >actors
	file_is actors owl owl-doubt owl-hope
	run 3 frame-extract storyline --of agent:fox in.tape
	err_has "has no element 'agent:fox'"
	run 2 frame-extract storyline in.tape
	err_has 'needs --of'
}
check 'a storyline has a past, a now and a future' storylines

variables() {
	office
	run 0 frame-extract variables --at tick:2 in.tape
	rows_are '[.id, .value, [.trajectory[].value]]' '["queue",1,[0,0,1]]' '["rain",0.5,[0.1,0.3,0.5]]'
	said 1 a hello
	event world 1 simfile:1 clock.sync '' '{"tick":5}'
	mkdir -p run/world
	lines '{"samples":[{"tick":6,"variables":{"x":3}},{"tick":4,"variables":{"x":1.10}},' \
		'{"tick":4,"variables":{"x":2}}]}' >run/world/telemetry.json
	seal
	run 0 frame-extract variables in.tape
	out_has '"tick":5,' '"value":1.10,' '"sampled":4,'
	run 0 frame-extract variables --at @0 in.tape
	out_is
}
check 'a variable is its latest sample, and nothing before the clock starts' variables

membranes() {
	office
	run 0 frame-extract membranes in.tape
	rows_are '[.ref, .representative, .rooms, .banks, [.crossings[].direction]]' \
		'["team:owl-mind","agent:owl",["room:owl-mind:loft"],["bank:owl-notes"],["in","out"]]'
	run 0 frame-extract chat --inside team:owl-mind in.tape
	rows_are .actor owl owl-doubt owl-hope owl
	run 0 frame-extract minds --inside team:owl-mind in.tape
	rows_are .agent owl owl owl owl
	run 0 frame-extract map --inside team:owl-mind in.tape
	rows_are '[.ref, .basis]' '["room:owl-mind:loft",null]' '["agent:owl","heuristic"]' \
		'["agent:owl-doubt","heuristic"]' '["agent:owl-hope","heuristic"]'
	run 3 frame-extract chat --inside agent:owl in.tape
	err_has "has no membrane 'agent:owl'"
}
check 'a membrane opens' membranes

maps() {
	office
	run 0 frame-extract map --at tick:1 in.tape
	file_lacks "$OUT" owl-doubt
	rows_are 'select(.label == "magpie" or .label == "mole") | [.in, .from, .basis]' \
		'[null,"place:counter","recorded"]' '["place:cellar",null,"recorded"]'
	run 0 frame-extract map --from tick:2 in.tape
	rows_are 'select(.label == "magpie") | .in' null place:cellar null place:counter
}
check 'the map follows recorded presence' maps

traces() {
	need jq
	mkdir live
	jq -n '{version: "viewer.trace.v1", run_id: "t",
		rooms: [{id: "a", scope: "room:n:a", members: ["bo"]}, {id: "b", scope: "room:n:b"}],
		agents: [{id: "al"}, {id: "bo"}],
		signals: [{kind: "variable", id: "heat", value: "0.50"}],
		presence: [{type: "presence.departed", actor: "al", tick: 1, from_room: "a", to_room: "b"},
			{type: "presence.arrived", actor: "al", tick: 3, room: "b"}],
		ledger_facts: [{event_id: "t:1", type: "world.message", tick: 2, target: "room:n:b",
			payload: {content: "hi"}}]}' >live/viewer-trace.json
	timeline-order live >in.tape
	run 0 frame-extract map --at tick:2 in.tape
	rows_are 'select(.kind == "agent") | [.label, .in, .to, .basis]' \
		'["bo","room:n:a",null,"heuristic"]' '["al",null,"room:n:b","recorded"]'
	run 0 frame-extract chat in.tape
	rows_are '[.tick, .room, .badges, .text]' '[2,"room:n:b",["world"],"hi"]'
	run 0 frame-extract variables --every 2 in.tape
	rows_are .value null 0.5
	run 3 frame-extract verdict in.tape
}
check 'a trace replays through the same views' traces

links() {
	office
	run 0 frame-extract storyline in.tape \
		--link 'http://h/p?x=1&at=moltnet%3Amsg_slip&sel=variable%3Aqueue&portals=agent:fox,agent:tortoise#f'
	rows_are '[.ref, .when]' '["variable:queue","past"]' '["variable:queue","past"]' \
		'["agent:tortoise","future"]' '["agent:tortoise","future"]' '["agent:tortoise","future"]'
	err_is "frame-extract: in.tape: the link's 'agent:fox' is ignored, since run 'office' does not have it"
	run 0 frame-extract chat --link '?at=gone' in.tape
	err_has "the link's 'gone' is ignored"
	frame-extract chat in.tape | cmp - "$OUT"
	run 3 frame-extract chat --at gone in.tape
	run 3 frame-extract chat --at tick:11 in.tape
	err_has 'its clock runs from 0 to 10'
}
check 'a stale id is ignored in a link, and an error in --at' links

lacking() {
	need jq
	event agent:a 1 daimon:1 control.wake.accepted
	seal
	run 0 frame-extract capabilities in.tape
	rows_are 'select(.present) | .name' events elements storyline report verdict
	run 3 frame-extract chat in.tape
	out_is
	err_has 'no transcript'
	mkdir run/world
	echo '{"samples":[{' >run/world/telemetry.json
	seal
	run 1 frame-extract capabilities in.tape
	rows_are 'select(.name == "variables") | .why | split(":")[0]' 'world/telemetry.json is malformed'
}
check 'a missing input takes its view away, and a malformed one is not taken as missing' lacking
finish
