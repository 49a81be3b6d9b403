/* Contacts outside a step, for bodies that move too far in one to meet everything on their way.
 * All of these work with or without a stepper. */
#ifndef AMC_STEPPER_PROBE_H
#define AMC_STEPPER_PROBE_H

#include <chipmunk/chipmunk.h>

#include <stdbool.h>

typedef enum amc_touch {
    AMC_TOUCH_NONE,
    AMC_TOUCH_SOLVED,
    /* A handler has rejected the contact, or one shape is a sensor. */
    AMC_TOUCH_PASSING
} amc_touch;

/* One of the shapes is awake. Null if they have not touched of late. */
const cpArbiter *amc_arbiter_between(const cpSpace *space, const cpShape *a, const cpShape *b);

/* What the last step, or a probe since, made of an arbiter, which may be null. */
amc_touch amc_touch_of(const cpArbiter *arbiter);

/* Whether a joint forbids two bodies to collide. */
bool amc_joint_keeps_apart(cpBody *a, cpBody *b);

/* Moves an awake body and its shapes, but not their places in the index. */
void amc_cp_body_shift(cpBody *body, cpVect offset);

/* Begins a contact between two shapes that have none being solved, if they touch where they are,
 * and calls its pre-solve handler. Nothing is solved. The next step goes on with the contact or
 * parts it, and no shape may be removed before then. The space is not locked. */
amc_touch amc_probe(cpSpace *space, cpShape *a, cpShape *b);

#endif
