/* Bulk changes to a space, between steps. They work with or without a stepper. */
#ifndef AMC_STEPPER_SPACE_EDITS_H
#define AMC_STEPPER_SPACE_EDITS_H

#include <chipmunk/chipmunk.h>

#include <stddef.h>

/* Takes distinct bodies of any type, asleep or awake, and all their shapes out of the space, in one
 * pass over its contacts and bodies. Their constraints stay: cut them first, or put the bodies back
 * before the next step. Wakes what they touched and calls separate handlers, as cpSpaceRemoveShape
 * does. Frees nothing, and cannot fail. */
void amc_space_remove_bodies(cpSpace *space, cpBody *const *bodies, size_t count);

/* Rebuilds Chipmunk's trees, which grow as deep as a row of shapes is long. It costs N log N for
 * N shapes in the space, and nothing while the space has a stepper. Call it whenever the shapes
 * added since the last call pass 8 × √N + 256, and after a bulk add that passes 256. */
void amc_space_rebalance(cpSpace *space);

#endif
