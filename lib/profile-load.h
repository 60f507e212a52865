/* What the parts of the profile's loader share. Faults are kept by the profile's document. */
#ifndef LIB_PROFILE_LOAD_H
#define LIB_PROFILE_LOAD_H

#include "lib/json.h"
#include "lib/profile.h"

/* What a dotted path leads to in a checked value, or STR_NONE. */
struct str json_at(struct str value, struct str path);

/* Makes the blocks, from the header's layout and the profile's `blocks`. */
bool profile_load_blocks(struct profile *profile, struct place header, struct error *error);

/* Adds a block at the end of the vector. Without a `spec` it is a plain one of `size` numbers. */
struct block *profile_add_block(struct profile *profile, struct str name,
				const struct yml_node *spec, size_t size);

/* Whether a block is one value or array, with no `fields` of its own. */
bool part_is_bare(const struct part *part);

/* Defines the names of `let` and `resources`, then compiles each part's `value` and `when`. */
void profile_load_names(struct profile *profile);

/* Makes the resources and the actions. */
bool profile_load_rules(struct profile *profile, struct place header, struct error *error);

#endif
