#include "cmd/frame-extract/views.h"

#include "cmd/frame-extract/pass.h"

enum {
	ROWS = TAKES_FIELDS,
	TIMED = ROWS | TAKES_CURSOR,
	NUMERIC = TIMED | TAKES_SPARKLINES,
};

static const struct view views[] = {
	{ "actions", SOURCE_RECORDING, NUMERIC, &actions_view,
	  "which actions are legal, and which was taken" },
	{ "candidates", SOURCE_RECORDING, NUMERIC, &candidates_view,
	  "each action's candidates, beside its declared slots" },
	{ "capabilities", SOURCE_RECORDING, ROWS, &capabilities_view,
	  "what the input records, and what it lacks" },
	{ "changes", SOURCE_RECORDING, TIMED | TAKES_SAMPLES, &changes_view,
	  "what differs from the frame before" },
	{ "diff", SOURCE_RECORDING, ROWS | TAKES_AGAINST, NULL,
	  "the first difference from the recording in --against" },
	{ "entities", SOURCE_RECORDING, TIMED, &entities_view, "the individuals in each frame" },
	{ "events", SOURCE_RECORDING, TIMED, &events_view, "the events that were recorded" },
	{ "frames", SOURCE_RECORDING, NUMERIC, &frames_view,
	  "a frame's other keys, such as action, reward and status" },
	{ "stats", SOURCE_RECORDING, TIMED | TAKES_SAMPLES, &stats_view,
	  "the range of each channel, and what never moves" },
	{ "tape", SOURCE_ANY, 0, NULL, "the whole input as a tape" },
};

enum source source_of(struct str name)
{
	static const char *const names[] = { "recording", "sealed-run", "trace", "state-dir",
					     "events" };

	for (size_t i = 0; i < COUNT(names); i++)
		if (str_is(name, names[i]))
			return (enum source)(1 << i);
	return SOURCE_OTHER;
}

static const struct view *find(struct str name)
{
	str_skip(&name, "view:");
	for (size_t i = 0; i < COUNT(views); i++)
		if (str_is(name, views[i].name))
			return &views[i];
	return NULL;
}

static void offer_views(const struct job *job, const char *fault, struct str blocks)
{
	enum source source = source_of(job->input.source);
	struct buf list = { 0 };

	buf_add(&list, blocks);
	for (size_t i = 0; i < COUNT(views); i++)
		if (views[i].sources & source)
			buf_printf(&list, "%s, ", views[i].name);
	list.n -= strlen(", ");
	say(PLACE_FILE(job->input.start.file), "%s '%s'; this %.*s input has %s", fault,
	    job->settings->view, STR_SHOW(job->input.source), buf_cstr(&list));
	buf_release(&list);
}

/* An option that was given in vain, or NULL. */
static const char *unheeded_option(const struct view *view, const struct settings *settings)
{
	const struct {
		const char *name;
		enum takes kind;
		bool given;
	} options[] = {
		{ "at", TAKES_CURSOR, settings->at },
		{ "from", TAKES_CURSOR, settings->from },
		{ "to", TAKES_CURSOR, settings->to },
		{ "every", TAKES_CURSOR, settings->every },
		{ "fields", TAKES_FIELDS, settings->fields },
		{ "samples", TAKES_SAMPLES, settings->samples },
		{ "sparklines", TAKES_SPARKLINES, settings->sparklines },
		{ "against", TAKES_AGAINST, settings->against },
		{ "ignore", TAKES_AGAINST, settings->leeway.ignore.n },
		{ "tolerance", TAKES_AGAINST, settings->tolerance },
	};

	for (size_t i = 0; i < COUNT(options); i++)
		if (options[i].given && !(view->takes & options[i].kind))
			return options[i].name;
	return NULL;
}

const struct view *view_choose(const struct job *job, struct str blocks, enum status *status)
{
	const struct view *view = find(str_of(job->settings->view));
	const char *option = view ? unheeded_option(view, job->settings) : NULL;

	*status = STATUS_UNABLE;
	if (!view) {
		offer_views(job, "unknown view", blocks);
	} else if (!(view->sources & source_of(job->input.source))) {
		offer_views(job, "nothing feeds the view", blocks);
		*status = STATUS_ABSENT;
	} else if (option) {
		say(NOWHERE, "--%s does not apply to the view %s", option, view->name);
	} else {
		*status = STATUS_OK;
	}
	return *status == STATUS_OK ? view : NULL;
}

void views_describe(struct buf *help)
{
	for (size_t i = 0; i < COUNT(views); i++)
		buf_printf(help, "  %-14s%s\n", views[i].name, views[i].help);
}
