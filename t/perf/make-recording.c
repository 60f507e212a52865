/*
 * usage: make-recording FRAMES DIGEST
 *
 * Writes a session.json of about 2,500 bytes a frame: 400 numbers in nine blocks, a mask of 16
 * actions and seven lists of candidates. DIGEST is the layout's, by which a profile is chosen.
 */
#include <err.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { ACTIONS = 16, FIRST_LISTED = 8 };

/* A block's numbers are drawn below `limit`. */
static const struct {
	const char *name;
	unsigned size, limit;
} blocks[] = {
	{ "ruleset", 35, 2 },	   { "tradition", 1, 4 }, { "resources", 5, 100000 },
	{ "population", 30, 900 }, { "mages", 48, 12 },	  { "knowledge", 210, 7 },
	{ "institutions", 4, 60 }, { "clock", 3, 2 },	  { "engagement", 64, 1 },
};

static const unsigned list_lengths[] = { 12, 16, 24, 2, 12, 2, 2 };

/* SplitMix64. */
static unsigned draw(uint64_t *state, unsigned limit)
{
	uint64_t x = *state += 0x9e3779b97f4a7c15;

	x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
	x = (x ^ x >> 27) * 0x94d049bb133111eb;
	return (unsigned)((x ^ x >> 31) % limit);
}

static void put_header(long frames, const char *digest)
{
	unsigned offset = 0;

	printf("{\"provenance\":{\"tickCap\":%ld,\"observationLayoutDigest\":\"%s\"},\"layout\":[",
	       frames - 1, digest);
	for (size_t i = 0; i < sizeof(blocks) / sizeof(*blocks); offset += blocks[i++].size)
		printf("%s{\"name\":\"%s\",\"offset\":%u,\"size\":%u}", i ? "," : "",
		       blocks[i].name, offset, blocks[i].size);
	printf("],\"actions\":{");
	for (int id = 0; id < ACTIONS; id++)
		printf("%s\"%d\":\"action%d\"", id ? "," : "", id, id);
	printf("},\"content\":{},\"frames\":[");
}

static void put_candidates(uint64_t *state)
{
	for (unsigned i = 0; i < sizeof(list_lengths) / sizeof(*list_lengths); i++) {
		printf("%s\"%u\":[", i ? "," : "", FIRST_LISTED + i);
		for (unsigned slot = 0; slot < list_lengths[i]; slot++) {
			printf("%s{\"params\":[%u", slot ? "," : "", 1048576 + draw(state, 99));
			if (i % 2 == 0)
				printf(",%u", draw(state, 4));
			printf("]}");
		}
		putchar(']');
	}
}

static void put_frame(uint64_t *state, const char *status)
{
	printf("{\"obs\":[");
	for (size_t i = 0; i < sizeof(blocks) / sizeof(*blocks); i++)
		for (unsigned k = 0; k < blocks[i].size; k++)
			printf("%s%u", i || k ? "," : "", draw(state, blocks[i].limit));
	printf("],\"sat\":[],\"mask\":[1");
	for (int i = 1; i < ACTIONS; i++)
		printf(",%u", draw(state, 2));
	printf("],\"candidates\":{");
	put_candidates(state);
	printf("},\"status\":\"%s\"}", status);
}

int main(int argc, char **argv)
{
	long frames = argc == 3 ? strtol(argv[1], NULL, 10) : 0;
	uint64_t state = 0;

	if (frames < 1)
		errx(2, "usage: make-recording FRAMES DIGEST");
	put_header(frames, argv[2]);
	for (long tick = 0; tick < frames; tick++) {
		if (tick)
			putchar(',');
		put_frame(&state, tick + 1 < frames ? "running" : "truncated");
	}
	puts("]}");
	if (fflush(stdout) != 0 || ferror(stdout))
		err(2, "cannot write");
	return 0;
}
