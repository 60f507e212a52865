#include <stdio.h>

#include "t/fuzz/fuzz.h"

void broken(const char *file, int line, const char *promise)
{
	fprintf(stderr, "%s:%d: not true: %s\n", file, line, promise);
	abort();
}

bool is_json(struct str text)
{
	struct error error;
	struct str value;

	return json_parse(text, "output", &value, &error);
}
