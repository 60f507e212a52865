/* One entry of a state-dir's ledger. */
#ifndef LIB_RECEIPT_H
#define LIB_RECEIPT_H

#include "lib/address.h"
#include "lib/buf.h"

#define RECEIPT_SCHEMA "openprose.receipt"
#define ATOMIC_FACET "@atomic"

/*
 * Adds a whole receipt to `buf`, with no comma before it, and returns its content hash. `body`,
 * which is not in `buf`, is the canonical object of the other twelve members.
 */
struct address receipt_seal(struct buf *buf, struct str body);

#endif
