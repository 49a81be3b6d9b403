/* Keeping bodies from catching on the joins of a chain or a row of tiles; seams.c explains it. */
#ifndef AMC_TICK_SEAMS_H
#define AMC_TICK_SEAMS_H

#include "tick/physics_world.h"

/* This is a pre-solve handler, whose data is the physics world. It corrects the normal of a contact
 * with a chain or a grid, and returns false if the contact is with the inside of one. */
cpBool amc_smooth_seams(cpArbiter *arbiter, cpSpace *space, void *sim);

/* Returns whether a contact is with the side of a tile, below the surface that the body rests on.
 */
bool amc_is_in_a_seam(const amc_physics_world *sim, cpArbiter *arbiter);

#endif
