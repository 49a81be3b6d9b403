/* Stopping bodies whose numbers have left amc's limits; divergence.c explains it. */
#ifndef AMC_TICK_DIVERGENCE_H
#define AMC_TICK_DIVERGENCE_H

#include "tick/physics_world.h"

/* Stops one of amc's bodies now if it has diverged. A hook is given no body before this, since
 * Chipmunk's setters abort on one that is not finite. It ignores a user's own body. */
void amc_check_finite(amc_physics_world *sim, const cpBody *body);

/* Marks a body for the next amc_run_finite_checks, which comes before the next step. */
void amc_request_finite_check(amc_physics_world *sim, amc_sim_body *sim_body);
void amc_run_finite_checks(amc_physics_world *sim);

/* Does both, for a body that a hook is about to be given and may then change. */
void amc_check_finite_now_and_later(amc_physics_world *sim, amc_sim_body *sim_body);

/* Stops an active body that has diverged, tells the main thread, and reads it again into `entry`.
 */
void amc_stop_diverged(amc_physics_world *sim, amc_sim_body *sim_body, amc_published_body *entry);

/* Stops the other bodies to which a diverging one has passed its numbers. Each cycle ends with it.
 */
void amc_stop_spread_of_divergence(amc_physics_world *sim);

#endif
