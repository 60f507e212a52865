/* Puts the events in key order, by a stable merge sort that is quick on stretches already in order.
 */
#include "cmd/timeline-order/timeline.h"
#include "lib/parallel.h"

/* `time` orders as the events' times do, and settles most comparisons without a look at them. */
struct key {
	uint64_t time;
	struct event *event;
};

enum { NANO_BITS = 31, PIECE = 1 << 13 };

struct sorting {
	struct timeline *timeline;
	const uint32_t *stream_ranks; /* by number in `stream_names` */
	size_t *first_key;	      /* by chunk */
	int64_t earliest;
	bool with_nanos; /* the seconds leave room for them */
	struct key *keys, *spare;
	size_t width; /* of the sorted stretches that are being merged */
};

/* No authority holds a NUL, so these names sort as the pairs do. */
static struct str stream_name(struct buf *name, const struct chunk *chunk, struct str stream)
{
	name->n = 0;
	buf_add(name, chunk->source->authority);
	buf_add_char(name, '\0');
	buf_add(name, stream);
	return buf_str(name);
}

static int compare_names(const void *a, const void *b)
{
	return str_cmp(*(const struct str *)a, *(const struct str *)b);
}

static const uint32_t *rank_streams(struct timeline *timeline)
{
	struct map *names = &timeline->stream_names;
	struct buf name = { 0 };
	struct str *sorted;
	uint32_t *ranks;

	vec_each(chunk, &timeline->chunks)
		vec_each(stream, &chunk->streams.keys)
			map_add(names, stream_name(&name, chunk, *stream));
	buf_release(&name);
	sorted = mem_resize(NULL, names->keys.n, sizeof(*sorted));
	for (size_t i = 0; i < names->keys.n; i++)
		sorted[i] = names->keys.at[i];
	qsort(sorted, names->keys.n, sizeof(*sorted), compare_names);
	ranks = arena_array(&timeline->arena, names->keys.n, sizeof(*ranks));
	timeline->streams = arena_array(&timeline->arena, names->keys.n, sizeof(struct stream));
	for (uint32_t rank = 0; rank < names->keys.n; rank++) {
		ranks[map_find(names, sorted[rank])] = rank;
		timeline->streams[rank].authority = str_split(&sorted[rank], '\0');
		timeline->streams[rank].name = sorted[rank];
	}
	free(sorted);
	return ranks;
}

/* Also turns what a chunk counted for itself into the timeline's terms. */
static void make_keys(void *context, size_t index, unsigned worker)
{
	const struct sorting *sorting = context;
	struct chunk *chunk = &sorting->timeline->chunks.at[index];
	uint32_t *ranks = mem_resize(NULL, chunk->streams.keys.n, sizeof(*ranks));
	struct key *key = sorting->keys + sorting->first_key[index];
	struct buf name = { 0 };

	(void)worker;
	for (size_t i = 0; i < chunk->streams.keys.n; i++)
		ranks[i] = sorting->stream_ranks[map_find(
			&sorting->timeline->stream_names,
			stream_name(&name, chunk, chunk->streams.keys.at[i]))];
	vec_each(event, &chunk->events) {
		uint64_t time = (uint64_t)event->seconds - (uint64_t)sorting->earliest;

		event->chunk = (uint32_t)index;
		event->stream = ranks[event->stream];
		if (event->counted)
			event->seq += (int64_t)chunk->first_record;
		*key++ =
			(struct key){ sorting->with_nanos ? time << NANO_BITS | event->nanos : time,
				      event };
	}
	map_release(&chunk->streams);
	buf_release(&name);
	free(ranks);
}

static inline bool precedes(const struct key *a, const struct key *b)
{
	return a->time != b->time ? a->time < b->time : event_compare(a->event, b->event) < 0;
}

/* Merges the stretch of `width` keys at `start` with the next. */
static void merge(const struct sorting *sorting, size_t start, size_t width)
{
	size_t count = sorting->timeline->count, left_count;
	struct key *to = sorting->keys + start, *right, *end, *left, *left_end;

	if (start + width >= count || !precedes(to + width, to + width - 1))
		return;
	right = to + width;
	end = sorting->keys + (start + 2 * width < count ? start + 2 * width : count);
	while (!precedes(right, to))
		to++;
	left_count = (size_t)(right - to);
	left = memcpy(sorting->spare + start, to, left_count * sizeof(*to));
	left_end = left + left_count;
	while (left < left_end && right < end) {
		bool right_first = precedes(right, left);

		*to++ = *(right_first ? right : left);
		right += right_first;
		left += !right_first;
	}
	memcpy(to, left, (size_t)(left_end - left) * sizeof(*to));
}

static void sort_piece(void *context, size_t index, unsigned worker)
{
	(void)worker;
	for (size_t width = 1; width < PIECE; width *= 2)
		for (size_t start = 0; start < PIECE; start += 2 * width)
			merge(context, index * PIECE + start, width);
}

static void merge_pair(void *context, size_t index, unsigned worker)
{
	const struct sorting *sorting = context;

	(void)worker;
	merge(sorting, index * 2 * sorting->width, sorting->width);
}

static void measure(struct sorting *sorting)
{
	const struct timeline *timeline = sorting->timeline;
	int64_t latest = INT64_MIN;
	size_t keys = 0;

	sorting->earliest = INT64_MAX;
	for (size_t i = 0; i < timeline->chunks.n; i++) {
		const struct chunk *chunk = &timeline->chunks.at[i];

		sorting->first_key[i] = keys;
		keys += chunk->events.n;
		if (chunk->events.n && chunk->earliest < sorting->earliest)
			sorting->earliest = chunk->earliest;
		if (chunk->events.n && chunk->latest > latest)
			latest = chunk->latest;
	}
	sorting->with_nanos =
		((uint64_t)latest - (uint64_t)sorting->earliest) >> (64 - NANO_BITS) == 0;
}

void timeline_sort(struct timeline *timeline)
{
	size_t count = timeline->count;
	unsigned jobs = timeline_jobs(timeline);
	struct sorting sorting = {
		.timeline = timeline,
		.stream_ranks = rank_streams(timeline),
		.first_key = arena_array(&timeline->arena, timeline->chunks.n, sizeof(size_t)),
		.keys = mem_resize(NULL, count, sizeof(struct key)),
		.spare = mem_resize(NULL, count, sizeof(struct key)),
	};

	measure(&sorting);
	parallel_for(jobs, timeline->chunks.n, make_keys, &sorting);
	parallel_for(jobs, (count + PIECE - 1) / PIECE, sort_piece, &sorting);
	for (sorting.width = PIECE; sorting.width < count; sorting.width *= 2)
		parallel_for(jobs, (count - 1) / (2 * sorting.width) + 1, merge_pair, &sorting);
	timeline->events = mem_resize(sorting.spare, count, sizeof(struct event *));
	for (size_t i = 0; i < count; i++)
		timeline->events[i] = sorting.keys[i].event;
	free(sorting.keys);
}
