/* The table of views. A recording's blocks are views too, but only the recording knows them. */
#ifndef FRAME_EXTRACT_VIEWS_H
#define FRAME_EXTRACT_VIEWS_H

#include "cmd/frame-extract/job.h"

enum source {
	SOURCE_RECORDING = 1 << 0,
	SOURCE_SEALED_RUN = 1 << 1,
	SOURCE_TRACE = 1 << 2,
	SOURCE_STATE_DIR = 1 << 3,
	SOURCE_EVENTS = 1 << 4,
	SOURCE_OTHER = 1 << 5,
	SOURCE_ANY = (1 << 6) - 1,
};

/* The options that only some views heed. */
enum takes {
	TAKES_CURSOR = 1 << 0,
	TAKES_FIELDS = 1 << 1,
	TAKES_SAMPLES = 1 << 2,
	TAKES_SPARKLINES = 1 << 3,
	TAKES_AGAINST = 1 << 4,
};

struct view {
	const char *name;
	unsigned sources, takes;
	const struct frame_view *frames; /* for a recording; NULL where the view is no rows */
	const char *help;
};

enum source source_of(struct str name);

/*
 * The view that the job asks for, of the run in hand. If the run cannot have it, or it does not
 * take the options given, says so, sets `status` and returns NULL. `blocks` is for that message:
 * the run's other views, each followed by ", ".
 */
const struct view *view_choose(const struct job *job, struct str blocks, enum status *status);

/* Adds a line for each view. */
void views_describe(struct buf *help);

#endif
