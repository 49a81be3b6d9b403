/* Applying a change to a body, for the main thread or for a hook. */
#ifndef AMC_TICK_BODY_CHANGES_H
#define AMC_TICK_BODY_CHANGES_H

#include "tick/physics_world.h"

/* The change has been checked. It does nothing to a body that has left the space. */
void amc_change_body(amc_physics_world *sim, const amc_body_change *change);

#endif
