/* Applying a change to a body's shapes; body/shape_change.h says how the two threads agree. */
#ifndef AMC_TICK_SHAPE_CHANGES_H
#define AMC_TICK_SHAPE_CHANGES_H

#include "body/shape_change.h"
#include "tick/physics_world.h"

/* Makes a checked change to a body that is in the space, or logs why it cannot. */
bool amc_change_shapes_for_hook(const char *function, amc_physics_world *sim,
                                const amc_shape_change *change);

/* Adds a shape to the physics world's `replaced_shapes`, and lets nothing touch it. Taking it out
 * of the space costs a pass over all contacts, so it waits for the others that this cycle replaces.
 * Returns false when out of memory. */
bool amc_retire_shape(amc_physics_world *sim, cpShape *shape);

/* Takes the physics world's `replaced_shapes` out of the space, which ends their contacts, and
 * returns how many there are. */
size_t amc_remove_replaced_shapes(amc_physics_world *sim);

/* Frees the first so many of them. A step must have ended since their removal, so that no report of
 * a contact still names one. */
void amc_free_replaced_shapes(amc_physics_world *sim, size_t count);

#endif
