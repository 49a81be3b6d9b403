/* Keeping static and sleeping bodies out of a cycle's work, so that a body at rest costs nothing.
 *
 * A body is *active* while it is awake, and in any cycle in which something else may have changed
 * it. Every pass of a cycle is over the active bodies alone. Which they are, and in what order,
 * depends only on the simulation, so it repeats in a replay. Whatever changes a body must therefore
 * activate it first. publish.c drops from the list those that have come to rest.
 *
 * The state hash is a sum with a term for each body. The terms of the bodies that are not active
 * are kept added up in `resting_hash`, so activating a body takes its term out.
 *
 * A body that stops being active is *settling*: publications go on repeating its last state until
 * the main thread has taken enough of them to draw it at rest. How long that takes depends on
 * timing, but no result depends on it. */
#include "tick/activity.h"

#include "stepper/chipmunk/space.h"
#include "stepper/chipmunk/waking.h"
#include "tick/physics_world.h"
#include "tick/sim_bodies.h"

#include <amc/internal/assertion.h>

void amc_activate(amc_physics_world *sim, amc_sim_body *sim_body) {
    if (sim_body->active) return;
    AMC_ASSERT(sim->active.count < sim->active.capacity);
    sim_body->active = true;
    sim->active.items[sim->active.count++] = (uint32_t)(sim_body - sim->bodies.items);
    if (sim_body->cp) sim->resting_hash -= amc_motion_hash(&sim_body->motion);
}

amc_sim_body *amc_activate_body(amc_physics_world *sim, const cpBody *body) {
    amc_sim_body *sim_body = amc_sim_body_of(sim, body);
    if (sim_body) amc_activate(sim, sim_body);
    return sim_body;
}

void amc_activate_woken(amc_physics_world *sim) {
    for (size_t i = 0, count = amc_count_awake(sim->space); i < count; i++)
        amc_activate_body(sim, amc_awake_body(sim->space, i));
}

/* Chipmunk calls this for a shape that falls asleep or is reindexed at rest. If there is no tick,
 * the space is being freed, and holds none of amc's bodies. */
static cpBB box_of_resting_shape(void *shape) {
    const amc_tick *tick = amc_current_tick();
    if (tick) amc_activate_body(amc_physics_world_of(tick), cpShapeGetBody(shape));
    return cpShapeGetBB(shape);
}

void amc_watch_static_bodies(amc_physics_world *sim) {
    amc_space_watch_statics(sim->space, box_of_resting_shape);
}
