/* Contacts outside a step, for bodies that move too far in one to meet everything on their way.
 * All of these work with or without a stepper. */
#ifndef AMC_STEPPER_PROBE_H
#define AMC_STEPPER_PROBE_H

#include "stepper/chipmunk/touch.h"

/* Begins a contact between two shapes that have none being solved, if they touch where they are,
 * and calls its pre-solve handler. Nothing is solved. The next step goes on with the contact or
 * separates it, and no shape may be removed before then. The space is not locked. */
amc_touch amc_probe(cpSpace *space, cpShape *a, cpShape *b);

/* Finds the normal from one shape to another, unless they are more than `margin` apart, with the
 * same bits on every platform. */
bool amc_normal_between(const cpShape *from, const cpShape *to, double margin, cpVect *normal);

/* Does what amc_heed_faces does to the contact that a pre-solve handler has been given, without
 * sub-steps. Returns false if no contact is left. */
bool amc_arbiter_heed_faces(cpArbiter *arbiter);

/* Returns a box that holds a shape however a step may turn its body, with the body where it is now.
 */
cpBB amc_shape_turning_box(const cpShape *shape);

#endif
