/* The list of the bodies that a cycle has to visit; activity.c explains it. */
#ifndef AMC_TICK_ACTIVITY_H
#define AMC_TICK_ACTIVITY_H

#include "tick/physics_world.h"

/* Call this before anything of a sim body or its cpBody is changed, other than by a step. It does
 * not wake the body. */
void amc_activate(amc_physics_world *sim, amc_sim_body *sim_body);

/* Activates and returns the sim body of a cpBody, or returns null if it has none. */
amc_sim_body *amc_activate_body(amc_physics_world *sim, const cpBody *body);

/* Activates every body that Chipmunk has awake. */
void amc_activate_woken(amc_physics_world *sim);

/* From now on, a body is activated when a hook reindexes it at rest, and when it falls asleep,
 * which may be in the very step that woke it. */
void amc_watch_static_bodies(amc_physics_world *sim);

static inline amc_sim_body *amc_active_at(const amc_physics_world *sim, size_t index) {
    return &sim->bodies.items[sim->active.items[index]];
}

#endif
