#include "lib/vector.h"

#define BYTES(c) (UINT64_C(0x0101010101010101) * (c))

enum { STRETCH = 32 };

/* 1 in each byte that is a comma. The text is ASCII, or else it has a string and is refused. */
static uint64_t commas_in(uint64_t word)
{
	return ~(((word ^ BYTES(',')) & BYTES(0x7f)) + BYTES(0x7f)) >> 7 & BYTES(1);
}

static uint32_t count_commas(const char *stretch, uint64_t *bits)
{
	uint64_t words[STRETCH / 8], sums = 0;

	memcpy(words, stretch, STRETCH);
	for (size_t i = 0; i < COUNT(words); i++) {
		sums += commas_in(words[i]);
		*bits |= words[i];
	}
	return (uint32_t)(sums * BYTES(1) >> 56);
}

/* Of the characters outside strings, only brackets and letters have bit 6. */
static bool is_flat(struct str text, uint64_t bits)
{
	return !memchr(text.p, '"', text.n) &&
	       (!(bits & BYTES(0x40)) ||
		(!memchr(text.p, '[', text.n) && !memchr(text.p, '{', text.n)));
}

bool vector_read(struct vector *vector, struct str array)
{
	struct str text = { array.p + 1, array.n - 2 };
	size_t stretches = text.n / STRETCH;
	char tail[STRETCH] = { 0 };
	uint32_t commas = 0;
	uint64_t bits = 0;

	vector->commas.n = 0;
	vec_reserve(&vector->commas, stretches + 1);
	memcpy(tail, text.p + stretches * STRETCH, text.n % STRETCH);
	for (size_t i = 0; i <= stretches; i++) {
		vector->commas.at[vector->commas.n++] = commas;
		commas += count_commas(i < stretches ? text.p + i * STRETCH : tail, &bits);
	}
	vector->text = text;
	vector->cursor = text.p;
	vector->next = 0;
	vector->n = commas + (str_trim(text).n > 0);
	if (is_flat(text, bits))
		return true;
	json_each(it, array) {
		vector->n = it.index;
		if (json_type(it.value) >= JSON_STRING)
			break;
	}
	return false;
}

/* Finds the last stretch that starts before the comma that precedes the item. */
static void seek(struct vector *vector, size_t index)
{
	size_t low = 0, high = vector->commas.n;
	const char *p;

	while (high - low > 1) {
		size_t middle = low + (high - low) / 2;

		if (vector->commas.at[middle] < index)
			low = middle;
		else
			high = middle;
	}
	p = vector->text.p + low * STRETCH;
	for (size_t passed = vector->commas.at[low]; passed < index; p++)
		passed += *p == ',';
	vector->cursor = p;
}

struct str vector_at(struct vector *vector, size_t index)
{
	const char *start, *end;

	if (index != vector->next)
		seek(vector, index);
	for (start = vector->cursor; *start <= ' ' || *start == ',';)
		start++;
	for (end = start; *end > ',' ? *end != ']' : *end == '+';)
		end++;
	vector->cursor = end;
	vector->next = index + 1;
	if (*start == 't' || *start == 'f')
		return *start == 't' ? STR("1") : STR("0");
	return str_between(start, end);
}

void vector_release(struct vector *vector)
{
	vec_release(&vector->commas);
}
