/* Joins the records of memory: a recall to what it recalls, and to its own second record. */
#include "cmd/frame-extract/story.h"
#include "lib/canonical.h"

/* The log row that a causal event names: in its own bank if there, else in any. */
static size_t find_memory(const struct story *story, const struct act *act)
{
	size_t found = NONE;

	for (size_t at = timeline_find_value(story->timeline, act->key); at != NONE;
	     at = timeline_namesake(story->timeline, at)) {
		if (is_causal(&story->acts[at]))
			continue;
		if (story->acts[at].bank == act->bank)
			return at;
		if (found == NONE)
			found = at;
	}
	return found;
}

/* Causal recalls that await their log rows, as a queue for each agent and memory. */
struct recalls {
	struct map keys;
	struct numbers heads; /* by the numbers of `keys` */
	size_t *next;	      /* by position */
};

static size_t *queue_of(struct recalls *recalls, const struct act *act, size_t memory)
{
	size_t key[] = { act->bank, act->actor, memory };
	size_t number = map_add(&recalls->keys, (struct str){ (const char *)key, sizeof(key) });

	if (number == recalls->heads.n)
		vec_push(&recalls->heads, NONE);
	return &recalls->heads.at[number];
}

static void pair(struct story *story, struct recalls *recalls, size_t row, size_t memory)
{
	struct act *act = &story->acts[row];

	if (memory == NONE || act->twin != NONE)
		return;

	size_t *head = queue_of(recalls, act, memory);

	if (*head == NONE)
		return;
	act->twin = *head;
	act->memory = memory;
	story->acts[*head].twin = row;
	*head = recalls->next[*head];
}

/* A row says "Recalled ID: ...", and has that memory among its causes. */
static void pair_row(struct story *story, struct recalls *recalls, size_t row)
{
	struct str text = json_text(story->acts[row].text, &story->arena);

	if (str_skip(&text, "Recalled "))
		pair(story, recalls, row, timeline_find(story->timeline, str_split(&text, ':')));
	slice_each(cause, story->acts[row].causes, &story->causes)
		pair(story, recalls, row, *cause);
}

static void join_recalls(struct story *story)
{
	size_t count = story->timeline->events.n;
	struct recalls recalls = { .next = mem_resize(NULL, count, sizeof(size_t)) };

	for (size_t at = count; at--;) {
		struct act *act = &story->acts[at];

		if (act->origin != FROM_MNEME || (act->memory = find_memory(story, act)) == NONE ||
		    act->type != TYPE_RECALLED)
			continue;

		size_t *head = queue_of(&recalls, act, act->memory);

		act->text = story->acts[act->memory].text;
		recalls.next[at] = *head;
		*head = at;
	}
	for (size_t at = 0; at < count; at++)
		if (is_act(&story->acts[at], FROM_LOG, TYPE_RECALLED))
			pair_row(story, &recalls, at);
	map_release(&recalls.keys);
	vec_release(&recalls.heads);
	free(recalls.next);
}

static int compare_minds(const void *a, const void *b, void *story)
{
	const struct mind *left = a, *right = b;
	int order = utf16_cmp(story_name(story, left->bank), story_name(story, right->bank));

	return order ? order
		     : utf16_cmp(story_name(story, left->agent), story_name(story, right->agent));
}

void story_join_memories(struct story *story)
{
	struct map keys = { 0 };

	join_recalls(story);
	for (size_t at = 0; at < story->timeline->events.n; at++) {
		const struct act *act = &story->acts[at];
		size_t key[] = { act->bank, act->actor };

		if (act->bank == NONE)
			continue;

		size_t number = map_add(&keys, (struct str){ (const char *)key, sizeof(key) });

		if (number == story->minds.n)
			vec_push(&story->minds,
				 (struct mind){ .bank = act->bank, .agent = act->actor });
		story->minds.at[number].writes += is_act(act, FROM_MNEME, TYPE_WRITTEN);
		if (str_starts(str_of(act_class(act)), "memory."))
			vec_push(&story->minds.at[number].events, at);
	}
	if (story->minds.n)
		qsort_r(story->minds.at, story->minds.n, sizeof(struct mind), compare_minds, story);
	map_release(&keys);
}
