/* The invariants of the physics world's lists, for AMC_ASSERT. */
#ifndef AMC_TICK_VALIDATE_H
#define AMC_TICK_VALIDATE_H

#include "tick/physics_world.h"

/* Returns whether the lists, flags and counts agree with each other, as they do between cycles. */
bool amc_physics_world_is_valid(const amc_physics_world *sim);

#endif
