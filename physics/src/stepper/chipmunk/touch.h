/* Reading and making contacts between two steps, which Chipmunk has no functions for. */
#ifndef AMC_STEPPER_CHIPMUNK_TOUCH_H
#define AMC_STEPPER_CHIPMUNK_TOUCH_H

#include <chipmunk/chipmunk.h>

#include <stdbool.h>

typedef enum amc_touch {
    AMC_TOUCH_NONE,
    AMC_TOUCH_SOLVED,
    /* A handler has rejected the contact, or one shape is a sensor. */
    AMC_TOUCH_PASSING
} amc_touch;

/* Returns the arbiter of two shapes, one of which is awake, or null if they have not touched of
 * late. */
const cpArbiter *amc_arbiter_between(const cpSpace *space, const cpShape *a, const cpShape *b);

/* Returns what the last step, or a probe since, made of an arbiter, which may be null. */
amc_touch amc_touch_of(const cpArbiter *arbiter);

/* Returns whether a joint forbids two bodies to collide. */
bool amc_joint_keeps_apart(cpBody *a, cpBody *b);

/* Moves an awake body and its shapes, without telling the spatial index. */
void amc_cp_body_shift(cpBody *body, cpVect offset);

struct cpCollisionInfo;

/* Gives an arbiter a collision whose points are in the world's coordinates, and calls its pre-solve
 * handler. The arbiter is left outside the contact graph, with no points. The space is not locked.
 */
amc_touch amc_touch_begin(cpSpace *space, cpArbiter *arbiter, struct cpCollisionInfo *info);

#endif
