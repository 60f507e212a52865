/* Specs of both kinds. With --check and no directory, fixture-gen makes every byte and keeps none.
 */
#include "t/fuzz/fuzz.h"

void fuzz(struct str input)
{
	const char *const arguments[] = { "--check", INPUT_PATH, "/dev/fd/absent", NULL };

	give_input(input);
	require(run_tool(arguments, true) != STATUS_OK);
}
