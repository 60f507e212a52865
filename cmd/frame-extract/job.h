/* What one call of the tool has been asked for, and what it works with. */
#ifndef FRAME_EXTRACT_JOB_H
#define FRAME_EXTRACT_JOB_H

#include "cmd/frame-extract/sheet.h"
#include "lib/recording.h"

struct settings {
	const char *view;
	const char *at, *from, *to; /* cursors: what they mean depends on a run's source */
	int64_t every;		    /* 0 unless given */
	const char *profile, *fields, *output;
	bool raw, samples, sparklines;
	int format;
};

struct job {
	const struct settings *settings;
	struct profile_source profile;
	struct input input;
	struct out out;
	struct sheet sheet;
	bool advised; /* of what a profile would add */
};

/* Each of these does the job for the input's run in hand, and says what it finds wrong. */
enum status extract_recording(struct job *job);

/* `recording` is NULL for a run of any other source. */
enum status copy_tape(struct job *job, struct recording *recording);

#endif
