/* The kind of spec that makes a Reactor state-dir. */
#include "cmd/fixture-gen/spec.h"

static void *load(struct spec *spec, const struct request *request)
{
	(void)request;
	yml_fail(spec->doc.root, "this runtape makes no state-dirs");
	return NULL;
}

static bool owns(struct dir *dir, const struct walk *walk)
{
	(void)dir, (void)walk;
	return false;
}

const struct kind state_dir_kind = {
	.product = "state-dir",
	.sign = "nodes",
	.keys = SPEC_KEYS "|drain|sets|ingress|cost|nodes|script",
	.drains = true,
	.load = load,
	.release = free,
	.owns = owns,
};
