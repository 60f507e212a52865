/* Plays the script: keeps the records of the world outside, and hands them to the reconciler. */
#include "cmd/fixture-gen/reconciler.h"
#include "cmd/fixture-gen/state-dir.h"
#include "lib/emit.h"

/* A record, from its first edit on. */
struct held {
	struct buf item; /* empty while it is absent */
	int64_t rev;
};

struct player {
	const struct pipeline *pipeline;
	struct reconciler reconciler;
	struct held *records;
	VEC(struct held *) *feeds; /* by ingress: its records, oldest first */
	struct items items;
	struct bench bench;
};

static void put(struct bench *bench, struct held *record, struct str patch)
{
	struct str item = record->item.n ? item_merge(bench, buf_str(&record->item), patch) : patch;
	struct buf *draft = bench_begin(bench);

	emit_open(draft, NULL, '{');
	emit_int(draft, "rev", ++record->rev);
	emit_close(draft, '}');
	item = item_merge(bench, item, bench_finish(bench));
	record->item.n = 0;
	buf_add(&record->item, item);
	arena_reset(&bench->arena);
}

static void apply_edits(struct player *player, size_t ingress, struct span edits)
{
	span_each(i, edits) {
		const struct edit *edit = &player->pipeline->edits.at[i];
		struct held *record = &player->records[edit->record];

		if (!record->item.n)
			vec_push(&player->feeds[ingress], record);
		if (edit->patch.p)
			put(&player->bench, record, edit->patch);
		else
			record->item.n = 0;
	}
}

/* Lists the ingress's records in `items`, and forgets those that have been dropped. */
static void collect(struct player *player, size_t ingress)
{
	player->items.n = 0;
	vec_each(record, &player->feeds[ingress]) {
		if (!(*record)->item.n)
			continue;
		player->feeds[ingress].at[player->items.n] = *record;
		vec_push(&player->items, buf_str(&(*record)->item));
	}
	player->feeds[ingress].n = player->items.n;
}

/* Only `rev` goes on from one play to the next: the story is the same, and its versions are new. */
static void start_again(struct player *player)
{
	for (size_t i = 0; i < player->pipeline->ingresses; i++) {
		vec_each(record, &player->feeds[i])
			(*record)->item.n = 0;
		player->feeds[i].n = 0;
		apply_edits(player, i, player->pipeline->nodes.at[i].start);
	}
}

static void play_step(struct player *player, const struct step *step)
{
	const struct node *node = &player->pipeline->nodes.at[step->node];

	if (node->ingress) {
		apply_edits(player, step->node, step->edits);
		collect(player, step->node);
	}
	for (int64_t i = 0; i < step->times && reconciler_ok(&player->reconciler); i++)
		if (node->ingress)
			reconciler_deliver(&player->reconciler, node, &player->items);
		else
			reconciler_tick(&player->reconciler, node);
}

/* For a step that has just been played, and began at frame `from`. */
static struct frames place_beat(const struct player *player, const struct beat *beat, uint64_t from)
{
	uint64_t to = player->reconciler.renderer.sink->records - 1;
	const struct chain *chain;

	if (beat->node == MAP_ABSENT)
		return (struct frames){ to, from, to };
	chain = &player->reconciler.chains[beat->node];
	if (chain->frames <= from)
		yml_fail(yml_get(beat->spec, "at"),
			 "this step never wakes '%s': park on another node",
			 player->pipeline->nodes.at[beat->node].id.p);
	return (struct frames){ (chain->worked > from ? chain->worked : chain->frames) - 1, from,
				to };
}

static void player_release(struct player *player)
{
	for (size_t i = 0; i < player->pipeline->records; i++)
		buf_release(&player->records[i].item);
	for (size_t i = 0; i < player->pipeline->ingresses; i++)
		vec_release(&player->feeds[i]);
	free(player->records);
	free(player->feeds);
	vec_release(&player->items);
	bench_release(&player->bench);
}

void state_dir_play(const struct pipeline *pipeline, struct sink *sink, struct frames *frames)
{
	struct player player = {
		.pipeline = pipeline,
		.records = mem_zeroed(pipeline->records + 1, sizeof *player.records),
		.feeds = mem_zeroed(pipeline->ingresses, sizeof *player.feeds),
	};

	reconciler_open(&player.reconciler, pipeline, sink);
	for (int64_t play = 0; play < pipeline->plays && reconciler_ok(&player.reconciler);
	     play++) {
		start_again(&player);
		for (size_t i = 0; i < pipeline->steps.n; i++) {
			uint64_t from = sink->records;

			play_step(&player, &pipeline->steps.at[i]);
			if (!reconciler_ok(&player.reconciler))
				break;
			if (play == 0)
				frames[i] = place_beat(&player, &pipeline->steps.at[i].beat, from);
		}
	}
	reconciler_close(&player.reconciler);
	player_release(&player);
}
