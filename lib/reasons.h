/* Why an action is masked: the one judgement behind mask-explain, the page and the engine. */
#ifndef LIB_REASONS_H
#define LIB_REASONS_H

#include "lib/recording.h"

enum reason {
	REASON_LEGAL,
	REASON_BLOCKED,
	REASON_OVER_CAP,
	REASON_WAIT,
	REASON_UNEXPLAINED,
	REASON_OTHER, /* recorded, in a word of the simulator's own */
};

enum basis { BASIS_RECORDED, BASIS_RECONSTRUCTED, BASIS_INFERRED, BASIS_NONE };

/* One price against what is held. Any of the numbers may be unknown. */
struct bill {
	const struct price *price;
	struct number amount, have, cap;
};

/* Empty when zeroed. It is used again and again, and lasts as long as the frame does. */
struct judgement {
	enum reason reason;
	enum basis basis;
	struct str word;    /* the reason as rows give it */
	bool eliminated;    /* no rule shows it, but nothing else is left */
	bool contradiction; /* the mask says legal where a rule or a recorded reason does not, or
			       the reverse */

	/* The evidence, from which words are made only on demand. */
	const struct action *action;
	const struct requirement *unmet, *undecided;
	VEC(struct bill) bills;
	struct str recorded; /* the frame's entry in `reasons` */
	struct buf scratch;
};

const char *reason_name(enum reason reason);
const char *basis_name(enum basis basis);

/* What the rules alone say: legal, unless one of them is known to fail. An engine's mask is this.
 */
void judge_by_rules(struct judgement *judgement, const struct action *action, struct scene *scene);

/* Explains one bit of the frame's mask, which must be there. A recorded reason wins. */
void judge_frame(struct judgement *judgement, struct recording *recording, size_t action);

/* Adds one plain sentence, not escaped. */
void judgement_add_why(struct buf *buf, const struct judgement *judgement);

/* Adds members to an open object: `why`, and `short` where something is lacking. */
void judgement_emit_detail(struct buf *buf, struct judgement *judgement);

/* Adds `reason`, `basis`, those two, and `eliminated` and `contradiction` where they are true. */
void judgement_emit(struct buf *buf, struct judgement *judgement);

void judgement_release(struct judgement *judgement);

#endif
