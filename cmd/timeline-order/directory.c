/* Turns the directory of a run into a tape. */
#include <unistd.h>

#include "cmd/timeline-order/jobs.h"
#include "cmd/timeline-order/write.h"
#include "lib/emit.h"
#include "lib/file.h"
#include "lib/run.h"

struct job {
	struct dir dir;
	struct str name; /* of the directory */
	struct run run;
	struct timeline timeline;
	struct report *report;
	struct out *out;
	bool among_others;
	enum status status;
};

static struct str run_name(const struct job *job)
{
	return job->run.findings.run.p ? job->run.findings.run : job->name;
}

static bool add_stream(struct job *job, const struct run_file *file, struct error *error)
{
	struct arena *arena = &job->timeline.arena;
	struct source source = {
		.name = dir_join(&job->dir, file->path, arena),
		.label = arena_copy(arena, file->logical).p,
		.dialect = file->role == ROLE_CAUSAL ? DIALECT_CAUSAL : DIALECT_BANK_LOG,
		.authority = file->authority,
		.stream = arena_printf(arena, "bank:%.*s", (int)file->bank.n,
				       file->bank.n ? file->bank.p : ""),
	};
	int fd = dir_open_file(&job->dir, file->path, error);
	bool ok = fd >= 0 && timeline_add(&job->timeline, source, fd, error);

	if (fd >= 0)
		close(fd);
	return ok;
}

static void say_failed_checks(struct job *job)
{
	struct buf text = { 0 };

	vec_each(artifact, &job->run.findings.artifacts)
		if (artifact->fails && tally_add(&job->report->failed_checks)) {
			text.n = 0;
			artifact_describe(&text, artifact);
			say(PLACE_FILE(job->dir.path), "%s", buf_cstr(&text));
		}
	vec_each(fault, &job->run.findings.faults)
		if (tally_add(&job->report->failed_checks)) {
			text.n = 0;
			fault_describe(&text, fault);
			say(PLACE_FILE(job->dir.path), "%s", buf_cstr(&text));
		}
	buf_release(&text);
}

static void write_tape(const struct job *job)
{
	const struct findings *findings = &job->run.findings;
	struct tape tape;
	struct buf *header = tape_begin(&tape, job->out, run_name(job), "sealed-run");

	emit_text(header, "origin", job->name);
	if (job->report->settings->no_verify)
		emit_value(header, "verified", STR_NONE);
	else
		emit_bool(header, "verified", findings_ok(findings));
	digest_emit(header, "digest", &findings->digest);
	emit_cstr(header, "engine", engine_name(findings->engine));
	emit_value(header, "manifest", job->run.manifest);
	tape_commit(&tape);
	vec_each(artifact, &findings->artifacts) {
		artifact_emit(tape_record(&tape, "artifact"), artifact);
		tape_commit(&tape);
	}
	vec_each(fault, &findings->faults) {
		fault_emit(tape_record(&tape, "fault"), fault);
		tape_commit(&tape);
	}
	write_events(&job->timeline, &tape, job->report->faults);
}

static bool order_sealed_run(struct job *job, struct error *error)
{
	struct verify_options options = { .jobs = job->timeline.jobs,
					  .strict = job->report->settings->strict,
					  .unhashed = job->report->settings->no_verify };

	if (!run_verify_sealed(&job->run, &job->dir, &options, error) ||
	    !run_spares(&job->run, &job->dir, job->out, error) ||
	    (job->report->settings->report &&
	     !run_spares(&job->run, &job->dir, &job->report->out, error)))
		return false;
	say_failed_checks(job);
	vec_each(file, &job->run.files)
		if ((file->role == ROLE_CAUSAL || file->role == ROLE_BANK_LOG) &&
		    !add_stream(job, file, error))
			return false;
	if (!timeline_order(&job->timeline, error) ||
	    !report_timeline(job->report, &job->timeline, run_name(job), job->run.findings.failed,
			     error))
		return false;
	job->status = report_status(job->report);
	if (!job->among_others)
		job->status = report_close(job->report, job->status);
	write_tape(job);
	return timeline_inputs_stand(&job->timeline, error);
}

static bool order_by_shape(struct job *job, struct error *error)
{
	enum shape shape = layout_shape(&job->dir);

	if (shape == SHAPE_SEALED_RUN)
		return order_sealed_run(job, error);
	if (shape == SHAPE_NONE)
		return fail(error, PLACE_FILE(job->dir.path),
			    "the directory has no " MANIFEST_NAME
			    ", so it is no sealed run: to merge "
			    "the files in it, name them");
	return fail(error, PLACE_FILE(job->dir.path), "a %s cannot be ordered, only a sealed run",
		    shape == SHAPE_TRACE ? "trace run" : "state-dir");
}

static void write_failure(const struct job *job, const struct error *error)
{
	struct fault fault = { "unreadable", str_of(error->place.file), error->place.line,
			       str_of(error->text) };
	struct tape tape;
	struct buf *header = tape_begin(&tape, job->out, job->name, "sealed-run");

	emit_text(header, "origin", job->name);
	emit_bool(header, "verified", false);
	tape_commit(&tape);
	fault_emit(tape_record(&tape, "fault"), &fault);
	tape_commit(&tape);
	tape_end(&tape, 1);
}

enum status order_directory(const char *path, bool among_others, struct report *report,
			    struct out *out)
{
	char *real = realpath(path, NULL);
	struct job job = { .name = file_base_name(str_of(real ? real : path)),
			   .report = report,
			   .out = out,
			   .among_others = among_others };
	struct error error;
	bool opened = dir_open(&job.dir, path, &error);

	timeline_init(&job.timeline, report->settings);
	if (!opened || !order_by_shape(&job, &error)) {
		job.status = STATUS_UNABLE;
		say_error(&error);
		if (among_others)
			write_failure(&job, &error);
	}
	out_flush(out);
	timeline_release(&job.timeline);
	run_release(&job.run);
	if (opened)
		dir_close(&job.dir);
	free(real);
	return job.status;
}
