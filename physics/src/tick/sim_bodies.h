/* Adding bodies to the space, and finding amc's own among Chipmunk's objects. */
#ifndef AMC_TICK_SIM_BODIES_H
#define AMC_TICK_SIM_BODIES_H

#include "stepper/chipmunk/body_lists.h"
#include "tick/physics_world.h"

/* Returns null for a body that is not amc's, or that has been removed. The pointer is good until
 * the next body is added. */
static inline amc_sim_body *amc_sim_body_of(const amc_physics_world *sim, const cpBody *body) {
    uintptr_t index = (uintptr_t)cpBodyGetUserData(body);
    if (index >= sim->bodies.count) return NULL;
    return sim->bodies.items[index].cp == body ? &sim->bodies.items[index] : NULL;
}

/* Returns the collider that amc_collider_index gave an index for, or null if there is none now. */
const amc_collider *amc_tick_collider(const amc_shared_body *shared, uintptr_t index);

/* Returns how many shapes a body has in the space. */
size_t amc_shape_count_of(const amc_shared_body *shared);

/* Returns a shape's collider and sets `*shared` to its body, or returns null if it is not amc's. A
 * replaced shape gives the collider that has taken its place. */
const amc_collider *amc_collider_of(const amc_physics_world *sim, const cpShape *shape,
                                    amc_shared_body **shared);

/* Returns null unless the handle is of a body that is in the space. */
amc_shared_body *amc_find_body(const amc_physics_world *sim, amc_body body);

/* These return the body of the running Control's Controlee, or null. The second then logs why. */
const amc_shared_body *amc_own_body(const amc_tick *tick);
const amc_shared_body *amc_require_own_body(const char *function, const amc_tick *tick);

/* Returns the type of a body that is in the space, as the physics thread has it. */
amc_body_type amc_type_now(const amc_physics_world *sim, const amc_shared_body *shared);

/* Puts a body and its shapes in the space. When out of memory it fails the run. */
void amc_sim_body_add(amc_physics_world *sim, amc_shared_body *shared);

/* Frees the entry of an active body that has left the space. */
void amc_sim_body_release(amc_physics_world *sim, amc_sim_body *sim_body);

/* Does what cpSpaceAddShape does, and rebalances Chipmunk's trees whenever that is due. */
void amc_add_shape(amc_physics_world *sim, cpShape *shape);

/* Rebalances those trees once more if this cycle has added many shapes. */
void amc_rebalance_after_adds(amc_physics_world *sim);

/* Returns hints that are kept in each sim body's `static_position`. */
amc_position_hints amc_static_position_hints(amc_physics_world *sim);

/* This is amc_simulation's `listeners_changed`. */
void amc_on_listeners_changed(amc_simulation *simulation, amc_controlee_tick_side *owner);

#endif
