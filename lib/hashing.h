/* Hashes many files beneath a directory: on every core where that pays, and in constant memory. */
#ifndef LIB_HASHING_H
#define LIB_HASHING_H

#include "lib/findings.h"
#include "lib/walk.h"

/*
 * Gives each artifact its `actual` digest and ARTIFACT_OK, or a status and `why` that say what
 * prevented that. `walk`, unless NULL, is read meanwhile. No `jobs` means one for each core.
 */
void hash_artifacts(struct findings *findings, const struct dir *dir, unsigned jobs,
		    struct walk *walk);

#endif
