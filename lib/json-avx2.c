/* The scanner for x86-64 with AVX2, which looks at 32 bytes at a time: one bit of a mask each. */
#ifdef __x86_64__
#define WALK static inline __attribute__((always_inline, target("avx2")))
#endif
#include "lib/json-walk.h"

#ifdef __x86_64__
#include <immintrin.h>

WALK __m256i load(const char *p)
{
	return _mm256_loadu_si256((const __m256i *)(const void *)p);
}

WALK __m256i equal(__m256i bytes, char c)
{
	return _mm256_cmpeq_epi8(bytes, _mm256_set1_epi8(c));
}

/* Bytes are signed here, so those that are not ASCII are below everything. */
WALK __m256i below(__m256i bytes, char c)
{
	return _mm256_cmpgt_epi8(_mm256_set1_epi8(c), bytes);
}

WALK uint32_t mask(__m256i flags)
{
	return (uint32_t)_mm256_movemask_epi8(flags);
}

WALK const char *skip_plain(const char *p, const char *end)
{
	for (; end - p >= 32; p += 32) {
		__m256i bytes = load(p);
		uint32_t stops = mask(equal(bytes, '"') | equal(bytes, '\\') | below(bytes, ' '));

		if (stops)
			return p + __builtin_ctz(stops);
	}
	return p;
}

WALK const char *skip_integers(const char *p, const char *end)
{
	while (end - p >= 32) {
		__m256i bytes = load(p);
		uint32_t digits = mask(below(bytes, '9' + 1)) & ~mask(below(bytes, '0'));
		uint32_t commas = mask(equal(bytes, ',')), signs = mask(equal(bytes, '-'));
		uint32_t starts = commas << 1 | 1, leads = (starts & ~signs) | signs << 1;
		uint32_t faults = ~(digits | commas | signs) | (signs & ~starts) |
				  (leads & ~digits) |
				  (leads & mask(equal(bytes, '0')) & digits >> 1);

		commas &= (faults & -faults) - 1; /* those before the first fault */
		if (!commas)
			break;
		p += 32 - __builtin_clz(commas);
	}
	return p;
}

__attribute__((target("avx2"))) struct json_scan
json_scan_avx2(struct str text, const struct json_picker *picker, struct str *fields)
{
	return walk(text, picker, fields);
}
#endif
