/* Changing a body's type. The space must be unlocked. */
#ifndef AMC_TICK_BODY_TYPE_H
#define AMC_TICK_BODY_TYPE_H

#include "tick/physics_world.h"

/* The body must be active. A change to static is finished by amc_make_pending_static. */
void amc_change_type(amc_physics_world *sim, amc_sim_body *sim_body, amc_body_type type);

/* Makes the bodies that are `static_pending` static. The next amc_remove_pending reports the ends
 * of their contacts. */
void amc_make_pending_static(amc_physics_world *sim);

#endif
