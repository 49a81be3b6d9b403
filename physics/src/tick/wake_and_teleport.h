/* Changes after which Chipmunk alone would leave sleepers asleep, or its spatial index stale. The
 * space must be unlocked. */
#ifndef AMC_TICK_WAKE_AND_TELEPORT_H
#define AMC_TICK_WAKE_AND_TELEPORT_H

#include "tick/physics_world.h"

/* Wakes a body, and whatever is near it or joined to it. */
void amc_wake_around(amc_physics_world *sim, cpBody *body);

/* Wakes the sleepers that have a contact with a static body's colliders from `first` up to `end`.
 * Sub-steps make contacts across a gap, so a search of the shapes' boxes may miss these. */
void amc_wake_held(amc_physics_world *sim, cpBody *body, uintptr_t first, uintptr_t end);

/* Wakes whatever is in a box of the world. */
void amc_wake_in_box(amc_physics_world *sim, amc_bounds box);

/* Wakes a shape's body, and whatever is near that one shape. */
void amc_wake_around_shape(amc_physics_world *sim, cpShape *shape);

/* Gives an active body a position, an angle or both: whichever is not null. */
void amc_teleport(amc_physics_world *sim, amc_sim_body *sim_body, const amc_vec2 *position,
                  const double *angle);

/* A hook that asks for such a change to a body is first checked with this, which logs why it
 * cannot. */
bool amc_check_can_rearrange(const char *function, const amc_physics_world *sim,
                             const cpBody *body);

#endif
