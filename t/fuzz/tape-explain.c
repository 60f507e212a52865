/* Tapes, sessions and step logs through mask-explain. The first line is one option. */
#include "t/fuzz/fuzz.h"

static const char *const options[] = {
	"--from=0",
	"--at=1",
	"--changes",
	"--summary",
	"--infer",
	"--legal=legal",
	"--mask-timing=before",
	"--action=1",
	"--fail-on=never-legal,all-masked,masked-taken,unexplained,contradiction",
	NULL,
};

void fuzz(struct str input)
{
	struct str option = str_split(&input, '\n');
	struct arena arena = { 0 };

	if (!is_allowed(option, options))
		return;
	give_input(input);
	run_tool((const char *[]){ arena_copy(&arena, option).p, NULL }, true);
	arena_release(&arena);
}
