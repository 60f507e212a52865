#include "cmd/sim-record/episode.h"

#include <inttypes.h>

#include "lib/emit.h"
#include "lib/progress.h"

struct buf *episode_begin(struct episode *episode, struct str name)
{
	struct buf run = { 0 }, *header;

	buf_add(&run, name);
	buf_printf(&run, "-%" PRId64, episode->seed);
	header = tape_begin(&episode->tape, episode->out, buf_str(&run), "recording");
	emit_int(header, "seed", episode->seed);
	emit_int(header, "ticks", episode->ticks);
	emit_cstr(header, "policy", episode->policy);
	buf_release(&run);
	return header;
}

/* An error with a place, such as a line of a scenario, is complete as it is. */
static enum status conclude(struct episode *episode, enum status status, const struct error *error)
{
	if (status == STATUS_FAULT && !error->place.file)
		say(NOWHERE, "seed %" PRId64 ", tick %" PRId64 ": %s", episode->seed, episode->tick,
		    error->text);
	else if (status)
		say_error(error);
	else
		episode->tick++;
	return status;
}

enum status episode_reset(struct episode *episode, struct simulator *simulator)
{
	struct error error;

	return conclude(episode, simulator->reset(simulator, episode, &error), &error);
}

enum status episode_step(struct episode *episode, struct simulator *simulator, struct move move)
{
	struct error error;

	return conclude(episode, simulator->step(simulator, episode, move, &error), &error);
}

enum status episode_end(struct episode *episode, struct simulator *simulator, bool last)
{
	enum status status = STATUS_OK;
	struct error error;

	if (episode->out->errnum)
		return STATUS_OK; /* closing the output reports it */
	if (simulator->finish && (last || !simulator->reusable))
		status = simulator->finish(simulator, &error);
	if (status)
		say(NOWHERE, "seed %" PRId64 ", after tick %" PRId64 ": %s", episode->seed,
		    episode->tick - 1, error.text);
	else
		tape_end(&episode->tape, 0);
	return status;
}

static enum status play(struct job *job, struct episode *episode, struct progress *progress)
{
	enum status status = episode_reset(episode, job->simulator);
	struct error error;

	if (status || episode->out->errnum)
		return status;
	if (!policy_start(&job->policy, episode, &error)) {
		say_error(&error);
		return STATUS_UNABLE;
	}
	while (!status && episode_goes_on(episode)) {
		size_t before = episode->out->buf.n;

		status =
			episode_step(episode, job->simulator, policy_choose(&job->policy, episode));
		/* The buffer shrinks when it is written. */
		if (episode->out->buf.n <= before)
			progress_add(progress, before);
	}
	return status;
}

enum status episodes_play(struct job *job, struct out *out, bool *written)
{
	const struct settings *settings = &job->settings;
	enum status status = STATUS_OK;
	struct progress progress = { 0 };

	if (!out->terminal)
		progress_start(&progress, "recording", 0);
	*written = false;
	for (int64_t i = 0; i < settings->episodes && !status && !out->errnum; i++) {
		struct episode episode = { .out = out,
					   .seed = settings->seed + i,
					   .ticks = settings->ticks,
					   .policy = job->policy.name };

		status = play(job, &episode, &progress);
		if (!status)
			status = episode_end(&episode, job->simulator, i + 1 == settings->episodes);
		*written |= episode.tape.records > 0;
	}
	progress_stop(&progress);
	return status;
}
