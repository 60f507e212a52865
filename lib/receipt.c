#include "lib/receipt.h"

/* The hash sorts before every other member. */
#define OPENING "{\"content_hash\":"

struct address receipt_seal(struct buf *buf, struct str body)
{
	struct address hash = address_of(body);

	buf_add(buf, STR(OPENING "\""));
	buf_add(buf, address_str(&hash));
	buf_add(buf, STR("\","));
	buf_add(buf, str_drop(body, 1));
	return hash;
}
