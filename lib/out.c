#include "lib/out.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "lib/file.h"

enum { OUT_BATCH = 1 << 16 };

/* The target's directory, followed by `name`. */
static char *beside_target(const struct out *out, const char *name)
{
	const char *slash = strrchr(out->target, '/');
	struct buf path = { 0 };

	buf_printf(&path, "%.*s%s", slash ? (int)(slash + 1 - out->target) : 0, out->target, name);
	return path.p;
}

static void name_temporary(struct out *out)
{
	char name[32];

	snprintf(name, sizeof(name), ".runtape-%08x", (unsigned)str_hash_seed());
	out->temporary = beside_target(out, name);
}

/* A file with no name leaves nothing behind when the tool is killed, but NFS, for one, has none. */
static void open_replacement(struct out *out)
{
	char *dir = beside_target(out, ".");

	if (access("/proc/self/fd", X_OK) == 0)
		out->fd = open(dir, O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666);
	free(dir);
	if (out->fd >= 0)
		return;
	name_temporary(out);
	out->fd = open(out->temporary, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, 0666);
}

static bool put_in_place(struct out *out)
{
	char path[32];

	if (!out->temporary) {
		name_temporary(out);
		snprintf(path, sizeof(path), "/proc/self/fd/%d", out->fd);
		if (linkat(AT_FDCWD, path, AT_FDCWD, out->temporary, AT_SYMLINK_FOLLOW) < 0)
			return false;
	}
	/* Closing a copy brings out the errors that a network file system holds back. */
	return close(dup(out->fd)) == 0 && rename(out->temporary, out->target) == 0;
}

static void release(struct out *out)
{
	if (out->fd > STDERR_FILENO)
		close(out->fd);
	free(out->target);
	free(out->temporary);
	buf_release(&out->buf);
	*out = (struct out){ .fd = -1 };
}

/* So that /dev/stderr adds to a redirected log instead of replacing it. */
static int standard_fd(const char *path)
{
	if (!path || strcmp(path, "-") == 0 || strcmp(path, "/dev/stdout") == 0)
		return STDOUT_FILENO;
	return strcmp(path, "/dev/stderr") == 0 ? STDERR_FILENO : -1;
}

bool out_open(struct out *out, const char *path, struct error *error)
{
	struct stat st;

	*out = (struct out){ .name = path, .fd = standard_fd(path) };
	if (out->fd >= 0) {
		out->name = out->fd == STDOUT_FILENO ? "standard output" : "standard error";
	} else if (stat(path, &st) < 0) {
		if (errno == ENOENT && *path && (out->target = strdup(path)))
			open_replacement(out);
	} else if (!S_ISREG(st.st_mode)) {
		out->fd = open(path, O_WRONLY | O_CLOEXEC);
	} else if ((out->target = realpath(path, NULL))) {
		open_replacement(out);
		if (out->fd >= 0)
			fchmod(out->fd, st.st_mode & 0777);
	}
	if (out->fd < 0) {
		error_set_errno(error, path, "write");
		release(out);
		return false;
	}
	out->terminal = isatty(out->fd);
	return true;
}

static void send(struct out *out, struct str bytes)
{
	if (!out->errnum && !file_write(out->fd, bytes))
		out->errnum = errno;
}

void out_flush(struct out *out)
{
	send(out, buf_str(&out->buf));
	out->buf.n = 0;
}

void out_line(struct out *out)
{
	buf_add_char(&out->buf, '\n');
	if (out->buf.n >= OUT_BATCH || out->terminal)
		out_flush(out);
}

void out_write(struct out *out, struct str bytes)
{
	if (out->buf.n + bytes.n >= OUT_BATCH)
		out_flush(out);
	if (bytes.n >= OUT_BATCH)
		send(out, bytes);
	else
		buf_add(&out->buf, bytes);
}

bool out_close(struct out *out, struct error *error)
{
	out_flush(out);
	if (!out->errnum && out->target && !put_in_place(out))
		out->errnum = errno;
	if (!out->errnum) {
		release(out);
		return true;
	}
	errno = out->errnum;
	error_set_errno(error, out->name, "write");
	out_abandon(out);
	return false;
}

void out_abandon(struct out *out)
{
	if (!out->target)
		out_flush(out);
	if (out->temporary)
		unlink(out->temporary);
	release(out);
}
