/* Turns the directory of a run into a tape. */
#include <unistd.h>

#include "cmd/timeline-order/align.h"
#include "cmd/timeline-order/jobs.h"
#include "cmd/timeline-order/write.h"
#include "lib/emit.h"
#include "lib/file.h"
#include "lib/run.h"

#define BANK_STREAM "bank:"

struct job {
	struct dir dir;
	struct str name; /* of the directory */
	const char *source;
	struct run run;
	struct str verified; /* as JSON */
	struct context context;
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

static bool is_trace(const struct job *job)
{
	return strcmp(job->source, "trace") == 0;
}

static bool add_stream(struct job *job, const struct run_file *file, struct error *error)
{
	struct arena *arena = &job->timeline.arena;
	struct source source = {
		.name = dir_join(&job->dir, file->path, arena),
		.label = arena_copy(arena, file->logical).p,
		.dialect = file->role == ROLE_CAUSAL ? DIALECT_CAUSAL : DIALECT_BANK_LOG,
		.authority = file->authority,
		.stream = arena_printf(arena, BANK_STREAM "%.*s", (int)file->bank.n,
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

static void write_header(const struct job *job, struct tape *tape)
{
	const struct findings *findings = &job->run.findings;
	struct buf *header = tape_begin(tape, job->out, run_name(job), job->source);

	emit_text(header, "origin", job->name);
	emit_value(header, "verified", job->verified);
	if (!job->verified.p)
		emit_cstr(header, "unverified",
			  is_trace(job) ? "a trace records no digests" : "--no-verify was given");
	digest_emit(header, "digest", &findings->digest);
	emit_cstr(header, "engine", engine_name(findings->engine));
	if (job->timeline.placements)
		emit_bool(header, "aligned", true);
	emit_value(header, "manifest", job->run.manifest);
	tape_commit(tape);
}

/* The logs' records are counted by bank in one pass, since there may be many of both. */
static void write_banks(const struct job *job, struct tape *tape)
{
	struct map streams = { 0 };
	struct buf name = { 0 };
	struct {
		const char *file;
		uint64_t rows;
	} *logs = mem_zeroed(job->run.banks.n, sizeof(*logs));

	vec_each(bank, &job->run.banks) {
		name.n = 0;
		buf_add(&name, STR(BANK_STREAM));
		buf_add(&name, *bank);
		map_add(&streams, buf_str(&name));
	}
	vec_each(chunk, &job->timeline.chunks) {
		size_t bank = map_find(&streams, chunk->source->stream);

		if (chunk->source->dialect != DIALECT_BANK_LOG || bank == MAP_ABSENT)
			continue;
		logs[bank].file = chunk->source->label;
		logs[bank].rows += chunk->records;
	}
	for (size_t bank = 0; bank < job->run.banks.n; bank++) {
		struct buf *buf = tape_record(tape, "bank");

		emit_text(buf, "name", job->run.banks.at[bank]);
		emit_cstr(buf, "file", logs[bank].file);
		emit_count(buf, "rows", logs[bank].rows);
		tape_commit(tape);
	}
	free(logs);
	buf_release(&name);
	map_release(&streams);
}

static void write_tape(const struct job *job)
{
	struct tape tape;

	write_header(job, &tape);
	vec_each(artifact, &job->run.findings.artifacts) {
		artifact_emit(tape_record(&tape, "artifact"), artifact);
		tape_commit(&tape);
	}
	vec_each(fault, &job->run.findings.faults) {
		fault_emit(tape_record(&tape, "fault"), fault);
		tape_commit(&tape);
	}
	report_on_tape(&job->timeline, &tape);
	write_banks(job, &tape);
	context_write(&job->context, &tape);
	write_events(&job->timeline, &tape);
	if (!timeline_is_cut(&job->timeline) && !job->context.cut)
		tape_end(&tape, job->report->faults);
}

static bool read_inputs(struct job *job, struct error *error)
{
	struct run *run = &job->run;

	if (!run_spares(run, &job->dir, job->out, error) ||
	    (job->report->settings->report &&
	     !run_spares(run, &job->dir, &job->report->out, error)) ||
	    !context_read(&job->context, &job->timeline, run, &job->dir, error))
		return false;
	if (!run->findings.run.p && json_type(job->context.run) == JSON_STRING)
		run->findings.run = json_text(job->context.run, &run->findings.arena);
	say_failed_checks(job);
	vec_each(file, &run->files)
		if ((file->role == ROLE_CAUSAL || file->role == ROLE_BANK_LOG) &&
		    !add_stream(job, file, error))
			return false;
	return timeline_read(&job->timeline, error);
}

static bool order_run(struct job *job, struct error *error)
{
	const struct settings *settings = job->report->settings;

	if (!read_inputs(job, error))
		return false;
	if (settings->align_clocks && !timeline_align(&job->timeline, &job->context) &&
	    !settings->quiet)
		say(PLACE_FILE(job->dir.path),
		    "nothing to align: no echo, marker or ingested tick joins a world event to a "
		    "message");
	timeline_repair(&job->timeline);
	if (!report_timeline(job->report, &job->timeline, run_name(job), job->run.findings.failed,
			     error))
		return false;
	job->status = report_status(job->report);
	if (!job->among_others)
		job->status = report_close(job->report, job->status);
	write_tape(job);
	return timeline_inputs_stand(&job->timeline, error);
}

static bool order_sealed_run(struct job *job, struct error *error)
{
	struct verify_options options = { .jobs = job->timeline.jobs,
					  .strict = job->report->settings->strict,
					  .unhashed = job->report->settings->no_verify };

	if (!run_verify_sealed(&job->run, &job->dir, &options, error))
		return false;
	if (!options.unhashed)
		job->verified = findings_ok(&job->run.findings) ? STR("true") : STR("false");
	return order_run(job, error);
}

/* A trace has no digests to check, and the state directory of a live one has no manifest either. */
static bool order_trace(struct job *job, struct error *error)
{
	struct str name = STR(VIEWER_TRACE_NAME);

	job->source = "trace";
	if (dir_has(&job->dir, TRACE_MANIFEST_NAME) &&
	    !run_verify_trace(&job->run, &job->dir, &(struct verify_options){ .unhashed = true },
			      error))
		return false;
	if (!job->run.files.n)
		vec_push(&job->run.files,
			 (struct run_file){ name, name, .role = ROLE_VIEWER_TRACE });
	return order_run(job, error);
}

static bool order_by_shape(struct job *job, struct error *error)
{
	enum shape shape = layout_shape(&job->dir);

	if (shape == SHAPE_SEALED_RUN)
		return order_sealed_run(job, error);
	if (shape == SHAPE_TRACE)
		return order_trace(job, error);
	if (shape == SHAPE_NONE)
		return fail(error, PLACE_FILE(job->dir.path),
			    "the directory has no " MANIFEST_NAME
			    ", so it is no sealed run: to merge "
			    "the files in it, name them");
	return fail(error, PLACE_FILE(job->dir.path),
		    "a state-dir cannot be ordered, only a sealed run");
}

static void write_failure(const struct job *job, const struct error *error)
{
	struct fault fault = { "unreadable", str_of(error->place.file), error->place.line,
			       .text = str_of(error->text) };
	struct tape tape;
	struct buf *header = tape_begin(&tape, job->out, job->name, job->source);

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
			   .source = "sealed-run",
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
	context_release(&job.context);
	timeline_release(&job.timeline);
	run_release(&job.run);
	if (opened)
		dir_close(&job.dir);
	free(real);
	return job.status;
}
