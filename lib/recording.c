#include "lib/recording.h"

#include <inttypes.h>

#include "lib/vector.h"

/* What a frame holds for one action. */
struct entry {
	struct str value;
	int64_t count; /* -1 unless it is a list */
};

/* A frame's `candidates` or `reasons` by action, split when first asked for. */
struct by_action {
	bool split;
	VEC(struct entry) entries;
};

/* Rules read a few channels again and again. */
struct parsed {
	uint64_t generation;
	size_t channel;
	struct number value;
};

enum { PARSED_CHANNELS = 256 };

struct frame_cache {
	size_t slots[FRAME_FIELDS];
	VEC(size_t) path_slots;
	int64_t next_tick;
	bool sized, masked; /* a vector, and a mask, have been accepted */

	struct vector obs;
	uint64_t generation; /* counts the frames and samples, from 1 */
	struct parsed parsed[PARSED_CHANNELS];
	VEC(bool) mask;
	VEC(int64_t) sat; /* ascending */
	struct buf status;
	struct by_action candidates, reasons;
	struct str list; /* that `candidate` steps through, so that a loop over it is linear */
	struct json_iter candidate;
};

static const struct {
	const char *key;
	enum json_type type, or_type; /* JSON_ABSENT for any */
} field_specs[FRAME_FIELDS] = {
	[FRAME_TICK] = { "tick", JSON_NUMBER, JSON_NUMBER },
	[FRAME_STEP] = { "step", JSON_ABSENT, JSON_ABSENT },
	[FRAME_OBS] = { "obs", JSON_ARRAY, JSON_ARRAY },
	[FRAME_SAT] = { "sat", JSON_ARRAY, JSON_ARRAY },
	[FRAME_MASK] = { "mask", JSON_ARRAY, JSON_ARRAY },
	[FRAME_ACTION] = { "action", JSON_ABSENT, JSON_ABSENT },
	[FRAME_REASONS] = { "reasons", JSON_OBJECT, JSON_ARRAY },
	[FRAME_CANDIDATES] = { "candidates", JSON_OBJECT, JSON_ARRAY },
	[FRAME_ENTITIES] = { "entities", JSON_ABSENT, JSON_ABSENT },
	[FRAME_REWARD] = { "reward", JSON_ABSENT, JSON_ABSENT },
	[FRAME_INFO] = { "info", JSON_ABSENT, JSON_ABSENT },
	[FRAME_STATUS] = { "status", JSON_STRING, JSON_STRING },
};

struct str frame_channel(struct recording *recording, size_t channel)
{
	struct frame_cache *cache = recording->cache;
	size_t size = recording->profile.size;

	if (channel >= size)
		return channel - size < cache->path_slots.n
			       ? recording->input->fields[cache->path_slots.at[channel - size]]
			       : STR_NONE;
	return recording->fields[FRAME_OBS].p ? vector_at(&cache->obs, channel) : STR("null");
}

static int compare_channels(const void *a, const void *b)
{
	return COMPARE(*(const int64_t *)a, *(const int64_t *)b);
}

bool frame_is_saturated(struct recording *recording, const struct part *part, size_t channel)
{
	const struct frame_cache *cache = recording->cache;
	struct number value;

	if (recording->fields[FRAME_SAT].p && channel < recording->profile.size)
		return cache->sat.n && bsearch(&(int64_t){ (int64_t)channel }, cache->sat.at,
					       cache->sat.n, sizeof(int64_t), compare_channels);
	if (!number_known(part->ceiling) || channel == NO_CHANNEL)
		return false;
	value = number_parse(frame_channel(recording, channel));
	return number_known(value) && number_cmp(value, part->ceiling) >= 0;
}

static void split(struct by_action *table, struct str container, size_t count)
{
	struct json_iter it = json_iter(container, json_type(container));
	size_t items;

	table->split = true;
	table->entries.n = 0;
	while (table->entries.n < count)
		vec_push(&table->entries, (struct entry){ STR_NONE, -1 });
	while (json_next_measured(&it, &items)) {
		int64_t id = (int64_t)it.index;
		int64_t length = json_type(it.value) == JSON_ARRAY ? (int64_t)items : -1;

		if ((!it.key.p || str_to_int((struct str){ it.key.p + 1, it.key.n - 2 }, &id)) &&
		    (uint64_t)id < count && json_given(it.value))
			table->entries.at[id] = (struct entry){ it.value, length };
	}
}

static struct entry *entry_of(struct recording *recording, enum frame_field field, size_t action)
{
	struct frame_cache *cache = recording->cache;
	struct by_action *table = field == FRAME_REASONS ? &cache->reasons : &cache->candidates;

	if (!recording->fields[field].p)
		return NULL;
	if (!table->split)
		split(table, recording->fields[field], recording->profile.actions.n);
	return action < table->entries.n ? &table->entries.at[action] : NULL;
}

struct str frame_candidates(struct recording *recording, size_t action)
{
	const struct entry *entry = entry_of(recording, FRAME_CANDIDATES, action);

	return entry && json_type(entry->value) == JSON_ARRAY ? entry->value : STR_NONE;
}

struct str frame_reason(struct recording *recording, size_t action)
{
	const struct entry *entry = entry_of(recording, FRAME_REASONS, action);

	return entry ? entry->value : STR_NONE;
}

int64_t frame_candidate_count(struct recording *recording, size_t action)
{
	const struct entry *entry = entry_of(recording, FRAME_CANDIDATES, action);

	return entry ? entry->count : -1;
}

bool frame_has_ended(const struct recording *recording)
{
	return recording->scene.status.p && !str_is(recording->scene.status, "running");
}

static struct number scene_channel(struct scene *scene, size_t channel)
{
	struct recording *recording = (struct recording *)scene;
	struct frame_cache *cache = recording->cache;
	struct parsed *parsed = &cache->parsed[channel % PARSED_CHANNELS];

	if (parsed->generation != cache->generation || parsed->channel != channel)
		*parsed = (struct parsed){ cache->generation, channel,
					   number_parse(frame_channel(recording, channel)) };
	return parsed->value;
}

static struct number scene_candidates(struct scene *scene, size_t action)
{
	int64_t count = frame_candidate_count((struct recording *)scene, action);

	return count < 0 ? NUMBER_UNKNOWN : number_of(count);
}

static struct number scene_param(struct scene *scene, size_t action, size_t slot, size_t index)
{
	struct recording *recording = (struct recording *)scene;
	struct frame_cache *cache = recording->cache;
	struct str list = frame_candidates(recording, action);

	if (!list.p || cache->list.p != list.p || cache->candidate.index + 1 > slot + 1)
		cache->candidate = json_iter(list, JSON_ARRAY);
	cache->list = list;
	while (cache->candidate.index != slot)
		if (!json_next(&cache->candidate))
			return NUMBER_UNKNOWN;
	json_each(it, json_get(cache->candidate.value, "params"))
		if (it.index == index)
			return number_parse(it.value);
	return NUMBER_UNKNOWN;
}

bool recording_start(struct recording *recording, const struct profile_source *chosen,
		     struct str header, struct place place, struct error *error)
{
	static const struct scene_class class = { scene_channel, scene_candidates, scene_param };
	struct frame_cache *cache = mem_zeroed(1, sizeof(*cache));
	struct profile *profile = &recording->profile;

	*recording = (struct recording){ .scene.class = &class, .cache = cache };
	if (!profile_open(profile, chosen, header, place, error))
		return false;
	cache->sized = profile->size > 0;
	recording->action_count =
		profile->recorded_actions ? profile->recorded_actions : profile->actions.n;
	return true;
}

void recording_picker_init(struct json_picker *picker)
{
	*picker = (struct json_picker){ 0 };
	for (size_t i = 0; i < FRAME_FIELDS; i++)
		json_picker_add(picker, str_of(field_specs[i].key));
}

bool recording_open(struct recording *recording, struct input *input,
		    const struct profile_source *chosen)
{
	struct error error;
	bool started = recording_start(recording, chosen, input->header, input->start, &error);

	recording->input = input;
	if (!str_is(input->source, "recording")) {
		error_set(&error, input->start,
			  "the source of run '%.*s' is %.*s, which has no frames",
			  STR_SHOW(input->run), STR_SHOW(input->source));
		input_complain(input, STATUS_ABSENT, &error);
		return false;
	}
	if (!started) {
		input_complain(input, STATUS_UNABLE, &error);
		return false;
	}
	for (size_t i = 0; i < FRAME_FIELDS; i++)
		recording->cache->slots[i] = input_pick(input, str_of(field_specs[i].key));
	vec_each(path, &recording->profile.frame_paths)
		vec_push(&recording->cache->path_slots, input_pick(input, *path));
	return true;
}

void recording_release(struct recording *recording)
{
	struct frame_cache *cache = recording->cache;

	vec_release(&cache->path_slots);
	vector_release(&cache->obs);
	vec_release(&cache->mask);
	vec_release(&cache->sat);
	buf_release(&cache->status);
	vec_release(&cache->candidates.entries);
	vec_release(&cache->reasons.entries);
	free(cache);
	profile_release(&recording->profile);
}

static bool read_obs(struct recording *recording, struct str obs, struct error *error)
{
	struct frame_cache *cache = recording->cache;
	size_t size = recording->profile.size;

	if (!vector_read(&cache->obs, obs))
		return fail(error, NOWHERE, "obs[%zu] is not a number: obs is a flat list",
			    cache->obs.n);
	if (cache->obs.n > PROFILE_MAX_CHANNELS)
		return fail(error, NOWHERE, "obs has more than the limit of %d numbers",
			    PROFILE_MAX_CHANNELS);
	if (cache->sized && cache->obs.n != size)
		return fail(error, NOWHERE, "obs has %zu numbers, but the blocks cover %zu",
			    cache->obs.n, size);
	return true;
}

static bool read_sat(struct recording *recording, struct str sat, struct error *error)
{
	struct frame_cache *cache = recording->cache;
	int64_t channel;

	cache->sat.n = 0;
	json_each(it, sat) {
		if (!json_int(it.value, &channel) || (uint64_t)channel >= cache->obs.n)
			return fail(error, NOWHERE, "sat[%zu] is %.*s, which is no index of obs",
				    it.index, STR_SHOW(it.value));
		vec_push(&cache->sat, channel);
	}
	vec_sort(&cache->sat, compare_channels);
	return true;
}

static bool read_mask(struct recording *recording, struct str mask, struct error *error)
{
	struct frame_cache *cache = recording->cache;
	size_t wanted =
		cache->masked ? recording->action_count : recording->profile.recorded_actions;

	cache->mask.n = 0;
	vec_reserve(&cache->mask, 1);
	json_each(it, mask) {
		struct number bit =
			it.value.n == 1 ? number_of(*it.value.p - '0') : number_parse(it.value);

		if (!number_known(bit) || (bit.num && bit.num != bit.den))
			return fail(error, NOWHERE, "mask[%zu] is %.*s, not 0 or 1", it.index,
				    STR_SHOW(it.value));
		vec_push(&cache->mask, bit.num != 0);
	}
	if (cache->mask.n > PROFILE_MAX_ACTIONS)
		return fail(error, NOWHERE, "the mask has more than the limit of %d entries",
			    PROFILE_MAX_ACTIONS);
	if (cache->mask.n < wanted || (cache->masked && cache->mask.n > wanted))
		return fail(error, NOWHERE, "the mask has %zu entries, but there are %zu actions",
			    cache->mask.n, wanted);
	return true;
}

static bool read_fields(struct recording *recording, const struct str *fields, struct error *error)
{
	for (size_t i = 0; i < FRAME_FIELDS; i++) {
		enum json_type type = json_type(fields[i]), wanted = field_specs[i].type;

		recording->fields[i] = type > JSON_NULL ? fields[i] : STR_NONE;
		if (wanted && type > JSON_NULL && type != wanted && type != field_specs[i].or_type)
			return fail(error, NOWHERE, "'%s' cannot be %s", field_specs[i].key,
				    json_type_name(fields[i]));
	}
	fields = recording->fields;
	if (fields[FRAME_TICK].p && (!json_int(fields[FRAME_TICK], &recording->scene.tick) ||
				     (uint64_t)recording->scene.tick >= INT64_MAX))
		return fail(error, NOWHERE, "the tick is %.*s, not a whole number from 0",
			    STR_SHOW(fields[FRAME_TICK]));
	return (!fields[FRAME_OBS].p || read_obs(recording, fields[FRAME_OBS], error)) &&
	       read_sat(recording, fields[FRAME_SAT], error) &&
	       (!fields[FRAME_MASK].p || read_mask(recording, fields[FRAME_MASK], error));
}

/* The first vector and the first mask settle what the header has left open. */
static void settle(struct recording *recording)
{
	struct frame_cache *cache = recording->cache;
	const struct str *fields = recording->fields;

	if (fields[FRAME_OBS].p && !cache->sized && cache->obs.n)
		profile_assume_layout(&recording->profile, cache->obs.n);
	cache->sized |= fields[FRAME_OBS].p != NULL;
	if (fields[FRAME_MASK].p) {
		cache->masked = true;
		recording->action_count = cache->mask.n;
		profile_assume_actions(&recording->profile, cache->mask.n);
	}
	recording->mask = fields[FRAME_MASK].p ? cache->mask.at : NULL;
	cache->status.n = 0;
	json_add_text(&cache->status, fields[FRAME_STATUS]);
	recording->scene.status = fields[FRAME_STATUS].p ? buf_str(&cache->status) : STR_NONE;
	cache->candidates.split = cache->reasons.split = false;
	cache->list = STR_NONE;
	cache->generation++;
}

static bool accept(struct recording *recording, const struct str *fields, bool frame,
		   bool needs_obs, struct error *error)
{
	int64_t *tick = &recording->scene.tick, assumed = recording->cache->next_tick;
	bool ok;

	*tick = assumed;
	ok = read_fields(recording, fields, error) &&
	     (!needs_obs || recording->fields[FRAME_OBS].p ||
	      fail(error, NOWHERE, "there is no obs"));
	if ((uint64_t)*tick >= INT64_MAX)
		*tick = assumed;
	if (frame && *tick < INT64_MAX)
		recording->cache->next_tick = *tick + 1;
	if (!ok) {
		struct error cause = *error;

		return fail(error, recording->input ? input_place(recording->input) : NOWHERE,
			    "%s at tick %" PRId64 ": %s", frame ? "frame" : "sample", *tick,
			    cause.text);
	}
	settle(recording);
	if (frame && (!recording->frames || *tick < recording->first_tick))
		recording->first_tick = *tick;
	if (frame && (!recording->frames++ || *tick > recording->last_tick))
		recording->last_tick = *tick;
	return true;
}

bool recording_accept(struct recording *recording, const struct str fields[FRAME_FIELDS],
		      struct error *error)
{
	return accept(recording, fields, true, false, error);
}

bool recording_check(struct recording *recording, enum recorded kind,
		     const struct str fields[FRAME_FIELDS], struct error *error)
{
	return accept(recording, fields, kind == RECORDED_FRAME, true, error);
}

enum recorded recording_next(struct recording *recording)
{
	struct input *input = recording->input;
	struct frame_cache *cache = recording->cache;
	struct str fields[FRAME_FIELDS];
	struct error error;

	while (input_next(input)) {
		bool frame = str_is(input->kind, "frame");

		for (size_t i = 0; i < FRAME_FIELDS; i++)
			fields[i] = input->fields[cache->slots[i]];
		if (frame && input->form == INPUT_SESSION)
			cache->next_tick = (int64_t)input->frames;
		if (!frame && !str_is(input->kind, "sample")) {
			if (!json_int(fields[FRAME_TICK], &recording->scene.tick))
				recording->scene.tick = cache->next_tick;
			return str_is(input->kind, "event") ? RECORDED_EVENT : RECORDED_OTHER;
		}
		if (accept(recording, fields, frame, true, &error))
			return frame ? RECORDED_FRAME : RECORDED_SAMPLE;
		input_complain(input, STATUS_FAULT, &error);
	}
	return RECORDED_END;
}
