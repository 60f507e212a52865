/* `map`: rooms, places and the ways between them, and where each agent is. */
#include "cmd/frame-extract/story-views.h"
#include "lib/layout.h"

/* Where an agent is. All of these are elements, or NONE. */
struct whereabouts {
	size_t in, from, to;
	size_t position; /* of the event that says so, or NONE */
	bool recorded;
};

struct survey {
	struct replay *replay;
	struct story *story;
	struct focus focus;
	struct numbers rooms, agents;
	VEC(struct whereabouts) where; /* by element */
};

static struct str world_part(const struct story *story, const char *key)
{
	return json_get(json_get(story->manifest, "world"), key);
}

static struct claim has_map(struct replay *replay)
{
	const struct story *story = replay->model;
	size_t count = json_count(world_part(story, "places"));

	vec_each(number, &story->listed)
		count += story->elements.at[*number].kind == ELEMENT_ROOM;
	if (!count)
		return (struct claim){ false, STR("the run declares no room or place") };
	return replay_has(replay, count, story->trace ? "room" : "declared location");
}

static struct whereabouts *whereabouts_of(struct survey *map, size_t agent)
{
	while (map->where.n <= agent)
		vec_push(&map->where, (struct whereabouts){ NONE, NONE, NONE, NONE, false });
	return &map->where.at[agent];
}

/* From outside, a team's rooms and all its members but the representative are hidden. */
static bool *find_hidden(const struct story *story)
{
	bool *hidden = mem_zeroed(story->elements.n, sizeof(*hidden));

	vec_each(membrane, &story->membranes) {
		vec_each(room, &membrane->rooms)
			hidden[*room] = true;
		vec_each(member, &membrane->members)
			hidden[*member] |= *member != membrane->representative;
	}
	return hidden;
}

/* With no record of where an agent is, it is put in the first room that it belongs to. */
static void choose_cast(struct survey *map)
{
	const struct story *story = map->story;
	bool *hidden = find_hidden(story);

	vec_each(number, &story->listed)
		if (!map->focus.inside && story->elements.at[*number].kind == ELEMENT_ROOM &&
		    !hidden[*number])
			vec_push(&map->rooms, *number);
	if (map->focus.inside)
		vec_each(room, &map->focus.membrane->rooms)
			vec_push(&map->rooms, *room);
	vec_each(room, &map->rooms)
		vec_each(member, &story->elements.at[*room].members)
			if (whereabouts_of(map, *member)->in == NONE)
				map->where.at[*member].in = *room;
	for (size_t i = 0; i < story->elements.n; i++) {
		const struct element *agent = &story->elements.at[i];
		bool placed = whereabouts_of(map, i)->in != NONE;

		if (agent->kind == ELEMENT_AGENT &&
		    (map->focus.inside
			     ? map->focus.inside[i]
			     : placed || (!hidden[i] && (agent->source.p || agent->participant))))
			vec_push(&map->agents, i);
	}
	free(hidden);
}

static void write_room(struct survey *map, const struct element *room)
{
	static const char *const drawn[] = { "scene", "scale" };
	struct buf *row = replay_row(map->replay, "room");

	emit_text(row, "ref", room->ref);
	emit_text(row, "label", room->label);
	story_emit_refs(row, "members", map->story, &room->members);
	for (size_t i = 0; map->story->trace && i < COUNT(drawn); i++)
		emit_value(row, drawn[i], json_get(room->item, drawn[i]));
	emit_text(row, "file",
		  room->source.p ? room->source
				 : map->story->elements.at[map->focus.membrane->team].source);
	replay_end(map->replay);
}

static void emit_ref(struct buf *row, const char *key, struct story *story, size_t element)
{
	emit_text(row, key, story_ref(story, element));
}

static void write_places(struct survey *map)
{
	struct story *story = map->story;

	json_each_member(it, world_part(story, "places")) {
		struct buf *row = replay_row(map->replay, "place");
		struct str label = json_get(it.value, "label");

		emit_ref(row, "ref", story, story_named(story, ELEMENT_PLACE, it.key));
		emit_value(row, "label", json_type(label) == JSON_STRING ? label : it.key);
		emit_cstr(row, "file", MANIFEST_NAME);
		replay_end(map->replay);
	}
	json_each_member(it, world_part(story, "routes")) {
		struct buf *row = replay_row(map->replay, "route");

		emit_value(row, "label", it.key);
		emit_ref(row, "from", story,
			 story_named(story, ELEMENT_PLACE, json_get(it.value, "from")));
		emit_ref(row, "to", story,
			 story_named(story, ELEMENT_PLACE, json_get(it.value, "to")));
		emit_value(row, "ticks", json_get(it.value, "travel_ticks"));
		emit_cstr(row, "file", MANIFEST_NAME);
		replay_end(map->replay);
	}
}

static void write_fixtures_of_trace(struct survey *map)
{
	struct entries corridors = timeline_context(map->story->timeline, "corridor");
	struct entries signals = timeline_context(map->story->timeline, "signal");
	struct story *story = map->story;

	vec_each(entry, &corridors) {
		struct str item = json_get(entry->text, "content");
		struct buf *row = replay_row(map->replay, "route");

		emit_value(row, "label", json_get(item, "id"));
		emit_ref(row, "from", story, story_trace_room(story, json_get(item, "from_room")));
		emit_ref(row, "to", story, story_trace_room(story, json_get(item, "to_room")));
		if (!map->replay->brief)
			emit_value(row, "path", json_get(item, "path"));
		emit_cstr(row, "file", VIEWER_TRACE_NAME);
		replay_end(map->replay);
	}
	vec_each(entry, &signals) {
		struct str item = json_get(entry->text, "content");
		struct buf *row = replay_row(map->replay, "signal");

		emit_value(row, "label", json_get(item, "label"));
		emit_value(row, "type", json_get(item, "kind"));
		emit_value(row, "in", json_get(item, "scope"));
		emit_value(row, "final", json_get(item, "value"));
		emit_cstr(row, "file", VIEWER_TRACE_NAME);
		replay_end(map->replay);
	}
}

static void write_agent(struct survey *map, size_t at, size_t agent)
{
	struct story *story = map->story;
	const struct whereabouts *where = whereabouts_of(map, agent);
	struct buf *row = replay_row_at(map->replay, "agent", at);

	emit_ref(row, "ref", story, agent);
	emit_text(row, "label", story->elements.at[agent].label);
	emit_ref(row, "in", story, where->in);
	emit_ref(row, "from", story, where->from);
	emit_ref(row, "to", story, where->to);
	emit_cstr(row, "basis", where->recorded ? "recorded" : "heuristic");
	replay_emit_t(map->replay, row, "since", where->position);
	if (where->position != NONE) {
		if (!map->replay->brief)
			emit_value(row, "id", story_field(story, where->position, EVENT_ID));
		story_emit_place(row, map->replay, where->position);
	} else if (!map->replay->brief) {
		emit_text(row, "file",
			  where->recorded ? STR(MANIFEST_NAME) : story->elements.at[agent].source);
	}
	replay_end(map->replay);
}

static void read_first_presence(struct survey *map)
{
	json_each_member(it, world_part(map->story, "presence")) {
		size_t agent = story_named(map->story, ELEMENT_AGENT, it.key);
		size_t place = story_named(map->story, ELEMENT_PLACE, it.value);

		if (agent != NONE && place != NONE)
			*whereabouts_of(map, agent) =
				(struct whereabouts){ place, NONE, NONE, NONE, true };
	}
}

/* Takes in a presence event. Returns the agent that moved, or NONE. */
static size_t move(struct survey *map, size_t position)
{
	struct story *story = map->story;
	const struct act *act = &story->acts[position];
	struct str payload = story_field(story, position, EVENT_PAYLOAD);

	if (act->origin != FROM_WORLD || act->type < TYPE_ARRIVED || map->focus.inside)
		return NONE;

	struct whereabouts where = { NONE, NONE, NONE, position, true };
	size_t agent = act->actor, spot = act->room;

	if (story->trace) {
		where.to = story_trace_room(story, json_get(payload, "to_room"));
	} else {
		agent = story_named(story, ELEMENT_AGENT, json_get(payload, "agent"));
		spot = story_named(story, ELEMENT_PLACE, json_get(payload, "place"));
	}
	*(act->type == TYPE_ARRIVED ? &where.in : &where.from) = spot;
	if (agent != NONE)
		*whereabouts_of(map, agent) = where;
	return agent;
}

/* A series starts with everybody, and goes on with those who have moved. */
static void write_agents(struct survey *map)
{
	const struct cursor *cursor = &map->replay->cursor;
	size_t shown = NONE;
	bool moved = false;

	for (size_t at = 0; at < cursor->end; at++) {
		moved |= move(map, at) != NONE;
		if (!cursor_stops(cursor, at) || (shown != NONE && !moved))
			continue;
		vec_each(agent, &map->agents) {
			size_t since = whereabouts_of(map, *agent)->position;

			if (shown == NONE || (since != NONE && since > shown))
				write_agent(map, at, *agent);
		}
		shown = at;
		moved = false;
	}
	if (!cursor->end)
		vec_each(agent, &map->agents)
			write_agent(map, NONE, *agent);
}

static enum status write_map(struct replay *replay)
{
	struct survey map = { .replay = replay, .story = replay->model };
	enum status status = focus_choose(&map.focus, replay);

	if (status == STATUS_OK) {
		choose_cast(&map);
		vec_each(room, &map.rooms)
			write_room(&map, &map.story->elements.at[*room]);
		if (!map.focus.inside) {
			write_places(&map);
			write_fixtures_of_trace(&map);
			read_first_presence(&map);
		}
		write_agents(&map);
	}
	focus_release(&map.focus);
	vec_release(&map.rooms);
	vec_release(&map.agents);
	vec_release(&map.where);
	return status;
}

const struct timeline_view map_view = {
	.columns = "kind,run,t,ref,label,type,members,in,from,to,ticks,final,basis,since,id,scene,"
		   "scale,path,file,line",
	.fed = has_map,
	.write = write_map,
};
