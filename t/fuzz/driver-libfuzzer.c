/*
 * The entry points of libFuzzer. Its own mutations seldom leave JSON or YAML well formed, so half
 * the time a word or a line is exchanged instead, which reaches the code behind the parser.
 */
#include "t/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t most);

static const char edges[] =
	"null true false 0 -1 1 2 0.5 1e308 1e999 -0 1e-999 255 65536 2147483648 4294967296 "
	"9223372036854775807 -9223372036854775808 18446744073709551616 \"\" \"a\" \"..\" \"/\" "
	"\"\\u0000\" \"\\ud800\" \"\\n\" \"\\\"\" \"\xc3\xa9\" [] {} [[]] [{}] [null] [\"\"] {\"\":0}";

static size_t below(unsigned *seed, size_t bound)
{
	return bound ? (size_t)rand_r(seed) % bound : 0;
}

/* The run of bytes, none of them in `stops`, around a random place. */
static struct str pick(unsigned *seed, struct str text, const char *stops)
{
	size_t from = below(seed, text.n), to = from;

	while (from && !strchr(stops, text.p[from - 1]))
		from--;
	while (to < text.n && !strchr(stops, text.p[to]))
		to++;
	return (struct str){ text.p + from, to - from };
}

/* The JSON value after the next colon, or else a word. */
static struct str pick_value(unsigned *seed, struct str text)
{
	struct str rest = str_drop(text, below(seed, text.n));

	str_split(&rest, ':');
	str_skip(&rest, " ");
	if (rest.n && !is_space(*rest.p) && json_scan(rest, NULL, NULL).fault == JSON_OK)
		return json_first(rest);
	return pick(seed, text, " \n,[]{}");
}

static void mutate(struct buf *result, struct str text, unsigned *seed)
{
	static const char *const stops[] = { "\n", " \n,:[]{}", " \n,:[]{}\"().", ",\n{}[]" };
	size_t how = below(seed, COUNT(stops) + 3);
	bool value = how >= COUNT(stops);
	struct str old = value ? pick_value(seed, text) : pick(seed, text, stops[how]);
	struct str new = value ? pick_value(seed, text) : pick(seed, text, stops[how]);

	if (below(seed, 2))
		new = how ? pick(seed, str_of(edges), " ") : STR("");
	buf_add(result, str_between(text.p, old.p));
	buf_add(result, new);
	buf_add(result, str_between(old.p + old.n, text.p + text.n));
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t most, unsigned seed)
{
	struct buf result = { 0 };

	if (size && below(&seed, 2))
		mutate(&result, (struct str){ (const char *)data, size }, &seed);
	if (result.n && result.n <= most)
		memcpy(data, result.p, size = result.n);
	else
		size = LLVMFuzzerMutate(data, size, most);
	buf_release(&result);
	return size;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	fuzz((struct str){ (const char *)data, size });
	return 0;
}
