/* Whether a step is solved in batches at all. A batch costs the same however few of its lanes are
 * filled, and a small heap or chain, whose every contact follows another, fills only one or two. */
#ifndef AMC_STEPPER_SOLVER_BATCH_CHOICE_H
#define AMC_STEPPER_SOLVER_BATCH_CHOICE_H

#include "stepper/chipmunk/internals.h"

/* Returns whether batches would be quicker than solving each contact and joint on its own. */
bool amc_is_worth_batching(const cpSpace *space);

#endif
