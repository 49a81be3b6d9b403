/* Calling the contact hooks of both bodies' Controls, each with its own shape first in the
 * arbiter. */
#ifndef AMC_TICK_CONTACT_HOOKS_H
#define AMC_TICK_CONTACT_HOOKS_H

#include "tick/physics_world.h"

/* Returns whether a `pre_solve` hook has a say in the contacts of this shape. A one-way shape
 * counts as having one. */
bool amc_has_pre_solve(const amc_physics_world *sim, const cpShape *shape);

/* Returns false if any hook, or a one-way shape, rejects the contact. */
bool amc_run_pre_solve_hooks(amc_physics_world *sim, cpArbiter *arbiter);
void amc_run_post_solve_hooks(amc_physics_world *sim, cpArbiter *arbiter);
void amc_run_separate_hooks(amc_physics_world *sim, amc_separation *separation);

#endif
