/* Keeping static and sleeping bodies out of a cycle's work.
 *
 * A body is *active* while it is awake, and in any cycle in which something else may have changed
 * it. Every pass of a cycle is over the active bodies alone. Which they are, and in what order,
 * depends only on the simulation, so it repeats in a replay.
 *
 * A body that stops being active is *settling*: snapshots go on repeating its last state until the
 * main thread has taken enough of them. That does depend on timing, but nothing else does on it. */
#include "physics.h"
#include "stepper/chipmunk/space.h"
#include "stepper/chipmunk/waking.h"

void amc_activate(amc_engine *engine, amc_resident *resident) {
    if (resident->active) return;
    resident->active = true;
    engine->active.items[engine->active.count++] = (uint32_t)(resident - engine->residents.items);
    if (resident->cp) engine->resting_hash -= amc_motion_hash(&resident->motion);
}

amc_resident *amc_activate_body(amc_engine *engine, const cpBody *body) {
    amc_resident *resident = amc_resident_of(engine, body);
    if (resident) amc_activate(engine, resident);
    return resident;
}

void amc_activate_woken(amc_engine *engine) {
    for (size_t i = 0, count = amc_count_awake(engine->space); i < count; i++)
        amc_activate_body(engine, amc_awake_body(engine->space, i));
}

/* Outside a cycle the space is being freed, and holds none of amc's bodies. */
static cpBB box_of_resting_shape(void *shape) {
    if (amc_current_tick())
        amc_activate_body(amc_engine_of(amc_current_tick()), cpShapeGetBody(shape));
    return cpShapeGetBB(shape);
}

void amc_watch_static_bodies(amc_engine *engine) {
    amc_space_watch_statics(engine->space, box_of_resting_shape);
}
