/* The graph of a state-dir, and how a receipt travels through it. */
#include "cmd/frame-extract/reactor.h"
#include "lib/canonical.h"

static struct str default_label(struct str id)
{
	struct str rest = id;

	str_split(&rest, '.');
	return rest.p ? rest : id;
}

size_t reactor_node(struct reactor *reactor, struct str id)
{
	size_t number = map_add(&reactor->ids, json_text(id, &reactor->arena));

	if (number == reactor->nodes.n) {
		struct str name = reactor->ids.keys.at[number];

		vec_push(&reactor->nodes, (struct node){ .id = name,
							 .label = default_label(name),
							 .last = NO_EVENT,
							 .stored = NO_EVENT });
	}
	return number;
}

static void add_edge(struct reactor *reactor, struct str item)
{
	struct edge edge = { .facet = json_text(json_get(item, "facet"), &reactor->arena) };

	edge.producer = reactor_node(reactor, json_get(item, "producer"));
	edge.subscriber = reactor_node(reactor, json_get(item, "subscriber"));
	reactor->nodes.at[edge.subscriber].subscribes = true;
	vec_push(&reactor->nodes.at[edge.producer].edges, reactor->edges.n);
	vec_push(&reactor->edges, edge);
}

/* A node is one above its highest producer, which is the last of them to leave the queue. */
static void measure_heights(struct reactor *reactor)
{
	struct node *nodes = reactor->nodes.at;
	size_t *waits = mem_zeroed(reactor->nodes.n, sizeof(*waits));
	VEC(size_t) ready = { 0 };

	vec_each(edge, &reactor->edges)
		waits[edge->subscriber]++;
	for (size_t i = 0; i < reactor->nodes.n; i++)
		if (!waits[i])
			vec_push(&ready, i);
	for (size_t next = 0; next < ready.n; next++) {
		const struct node *node = &nodes[ready.at[next]];

		vec_each(edge, &node->edges) {
			size_t subscriber = reactor->edges.at[*edge].subscriber;

			nodes[subscriber].height = node->height + 1;
			if (!--waits[subscriber])
				vec_push(&ready, subscriber);
		}
	}
	for (size_t i = 0; i < reactor->nodes.n; i++)
		if (waits[i])
			nodes[i].height = SIZE_MAX;
	vec_release(&ready);
	free(waits);
}

void reactor_read_graph(struct reactor *reactor, const struct timeline *timeline)
{
	struct str graph = json_get(timeline_first(timeline, "topology"), "content");

	reactor->mapped = graph.n;
	json_each(it, json_get(graph, "nodes")) {
		size_t node = reactor_node(reactor, json_get(it.value, "node"));

		reactor->nodes.at[node].declared = it.value;
	}
	json_each(it, json_get(graph, "edges"))
		add_edge(reactor, it.value);
	json_each(it, json_get(graph, "entry_points")) {
		size_t node = map_find(&reactor->ids, json_text(it.value, &reactor->arena));

		if (node != NO_NODE)
			reactor->nodes.at[node].entry = true;
	}
	measure_heights(reactor);
}

void reactor_emit_edge(struct buf *row, const struct reactor *reactor, const struct edge *edge)
{
	emit_text(row, "producer", reactor->nodes.at[edge->producer].id);
	emit_text(row, "subscriber", reactor->nodes.at[edge->subscriber].id);
	emit_text(row, "facet", edge->facet);
}

static int compare_names(const void *a, const void *b)
{
	return indices_first_cmp(((const struct facet *)a)->name, ((const struct facet *)b)->name);
}

/* Of a repeated key, the last comes first. */
static int compare_facets(const void *a, const void *b)
{
	int order = compare_names(a, b);

	return order ? order
		     : COMPARE(((const struct facet *)b)->token.p,
			       ((const struct facet *)a)->token.p);
}

static void read_facets(struct facets *facets, struct str fingerprints, struct arena *names)
{
	size_t kept = 0;

	facets->n = 0;
	json_each_member(it, fingerprints)
		vec_push(facets, (struct facet){ json_text(it.key, names), it.value });
	vec_sort(facets, compare_facets);
	vec_each(facet, facets)
		if (!kept || !str_eq(facet->name, facets->at[kept - 1].name))
			facets->at[kept++] = *facet;
	facets->n = kept;
}

static const struct facet *find_facet(const struct facets *facets, struct str name)
{
	struct facet key = { .name = name };

	return facets->n ? bsearch(&key, facets->at, facets->n, sizeof(key), compare_names) : NULL;
}

static void find_moved(struct ripple *ripple, struct str now, struct str before)
{
	size_t kept = 0;

	arena_reset(&ripple->names);
	read_facets(&ripple->moved, now, &ripple->names);
	read_facets(&ripple->before, before, &ripple->names);
	vec_each(facet, &ripple->moved) {
		const struct facet *old = find_facet(&ripple->before, facet->name);

		if (!old || json_text_cmp(old->token, facet->token))
			ripple->moved.at[kept++] = *facet;
	}
	ripple->moved.n = kept;
}

void ripple_trace(struct ripple *ripple, const struct reactor *reactor, size_t position)
{
	const struct receipt *receipt = &reactor->receipts[position];

	if (!ripple->awake)
		ripple->awake = mem_zeroed(reactor->nodes.n, sizeof(*ripple->awake));
	vec_each(node, &ripple->woken)
		ripple->awake[*node] = false;
	ripple->lit.n = ripple->woken.n = 0;
	find_moved(ripple, receipt->fingerprints,
		   receipt->previous == NO_EVENT
			   ? STR_NONE
			   : reactor->receipts[receipt->previous].fingerprints);
	if (!receipt->rendered || !ripple->moved.n)
		return;
	vec_each(number, &reactor->nodes.at[receipt->node].edges) {
		const struct edge *edge = &reactor->edges.at[*number];

		if (!find_facet(&ripple->moved, edge->facet))
			continue;
		vec_push(&ripple->lit, *number);
		if (!ripple->awake[edge->subscriber])
			vec_push(&ripple->woken, edge->subscriber);
		ripple->awake[edge->subscriber] = true;
	}
}

void ripple_release(struct ripple *ripple)
{
	vec_release(&ripple->moved);
	vec_release(&ripple->before);
	vec_release(&ripple->lit);
	vec_release(&ripple->woken);
	free(ripple->awake);
	arena_release(&ripple->names);
}
