/* Taking bodies and constraints out of the space, which must be unlocked; removal.c explains it. */
#ifndef AMC_TICK_REMOVAL_H
#define AMC_TICK_REMOVAL_H

#include "tick/physics_world.h"

/* Queues a constraint to leave the space, or removes it at once when out of memory. It must be one
 * that no hook can free while it waits. */
void amc_queue_constraint_removal(amc_physics_world *sim, cpConstraint *constraint);

/* Takes the queued constraints out of the space, in one pass. */
void amc_remove_queued_constraints(amc_physics_world *sim);

/* Takes out the queued constraints and the bodies that are `remove_pending`, and reports every
 * contact that has ended. That runs `separate` hooks. */
void amc_remove_pending(amc_physics_world *sim);

/* Does the same for all that is in the space, users' own objects included. */
void amc_remove_all(amc_physics_world *sim);

#endif
