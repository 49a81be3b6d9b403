/* Adding bodies to the space, tying them to their Controlees, and freeing their entries. */
#include "tick/sim_bodies.h"

#include "handoff/commands.h"
#include "stepper/chipmunk/body_motion.h"
#include "stepper/space_edits.h"
#include "tick/activity.h"
#include "tick/drives.h"
#include "tick/grids.h"
#include "tick/movers.h"
#include "tick/physics_world.h"
#include "tick/wake_and_teleport.h"

#include <amc/internal/assertion.h>
#include <amc/internal/error.h>
#include <amc/internal/pool.h>

/* Fewer new shapes than this cannot make Chipmunk's trees deep enough to matter. */
enum { HARMLESS_ADDS = 256 };

const amc_collider *amc_tick_collider(const amc_shared_body *shared, uintptr_t index) {
    if (!shared->grid)
        return index < shared->collider_count ? &shared->tick_colliders[index] : NULL;
    const amc_piece *piece =
        index < shared->grid->in_space.count ? shared->grid->in_space.items[index] : NULL;
    return piece ? &piece->collider : NULL;
}

const amc_collider *amc_collider_of(const amc_physics_world *sim, const cpShape *shape,
                                    amc_shared_body **shared) {
    const cpBody *body = cpShapeGetBody(shape);
    const amc_sim_body *sim_body = body ? amc_sim_body_of(sim, body) : NULL;
    const amc_collider *collider =
        sim_body ? amc_tick_collider(sim_body->shared, (uintptr_t)cpShapeGetUserData(shape)) : NULL;
    if (!collider ||
        (collider->shape != shape && cpShapeGetCollisionType(shape) != AMC_REPLACED_SHAPE))
        return NULL;
    *shared = sim_body->shared;
    return collider;
}

size_t amc_shape_count_of(const amc_shared_body *shared) {
    return shared->grid ? amc_grid_shape_count(shared->grid) : shared->collider_count;
}

amc_shared_body *amc_find_body(const amc_physics_world *sim, amc_body body) {
    size_t index = amc_pool_index(body.id);
    amc_shared_body *shared = index < sim->by_handle.capacity ? sim->by_handle.items[index] : NULL;
    return shared && shared->tick_node->id == body.id ? shared : NULL;
}

const amc_shared_body *amc_own_body(const amc_tick *tick) {
    const amc_controlee_tick_side *owner = amc_tick_running(tick)->owner;
    return owner ? owner->body : NULL;
}

const amc_shared_body *amc_require_own_body(const char *function, const amc_tick *tick) {
    const amc_shared_body *shared = amc_own_body(tick);
    if (shared) return shared;
    amc_log_refusal(function,
                    "the owner of Control \"%s\" has no body; add one before the Control, or ask "
                    "amc_tick_has_body",
                    amc_tick_running(tick)->kind->desc.name);
    return NULL;
}

amc_body_type amc_type_now(const amc_physics_world *sim, const amc_shared_body *shared) {
    const amc_sim_body *sim_body = amc_sim_body_of(sim, shared->cp);
    if (sim_body->is_static || sim_body->static_pending) return AMC_BODY_STATIC;
    if (amc_is_mover(shared)) return AMC_BODY_MOVER;
    return cpBodyGetType(shared->cp) == CP_BODY_TYPE_DYNAMIC ? AMC_BODY_DYNAMIC
                                                             : AMC_BODY_KINEMATIC;
}

static void rebalance(amc_physics_world *sim) {
    amc_space_rebalance(sim->space);
    sim->shapes_unbalanced = 0;
}

void amc_add_shape(amc_physics_world *sim, cpShape *shape) {
    cpSpaceAddShape(sim->space, shape);
    double allowed = 8 * sqrt((double)sim->shape_count) + HARMLESS_ADDS;
    if ((double)++sim->shapes_unbalanced > allowed) rebalance(sim);
    sim->shapes_this_cycle++;
}

void amc_rebalance_after_adds(amc_physics_world *sim) {
    if (sim->shapes_this_cycle > HARMLESS_ADDS) rebalance(sim);
    sim->shapes_this_cycle = 0;
}

/* Returns an entry that is active and has no body, or null when out of memory. */
static amc_sim_body *take_free_sim_body(amc_physics_world *sim) {
    if (!sim->first_free) {
        size_t count = sim->bodies.count + 1;
        if (!amc_array_reserve(AMC_SCRATCH, &sim->scratch->body_batch, count) ||
            !amc_array_reserve(sim->heap, &sim->active, count) ||
            !amc_array_reserve(sim->heap, &sim->settling, count) ||
            !amc_array_push(sim->heap, &sim->bodies, (amc_sim_body){0}))
            return NULL;
        sim->first_free = (uint32_t)count;
    }
    amc_sim_body *sim_body = &sim->bodies.items[sim->first_free - 1];
    AMC_ASSERT(!sim_body->cp);
    sim->first_free = sim_body->next_free;
    amc_activate(sim, sim_body);
    return sim_body;
}

void amc_sim_body_add(amc_physics_world *sim, amc_shared_body *shared) {
    AMC_ASSERT(!cpBodyGetSpace(shared->cp) && !cpSpaceIsLocked(sim->space));
    amc_sim_body *sim_body = take_free_sim_body(sim);
    if (!sim_body) {
        amc_tick_out_of_memory();
        return;
    }
    sim_body->cp = shared->cp;
    sim_body->shared = shared;
    sim_body->slot = AMC_NO_SLOT;
    sim_body->is_static = cpBodyGetType(shared->cp) == CP_BODY_TYPE_STATIC;
    sim_body->is_bullet = shared->bullet;
    amc_cp_body_read(shared->cp, &sim_body->motion, &sim_body->sleeping);
    sim->body_count++;
    sim->bullet_count += shared->bullet;
    sim->shape_count += shared->collider_count;

    size_t index = (size_t)(sim_body - sim->bodies.items);
    cpBodySetUserData(shared->cp, amc_number_as_pointer(index));
    cpSpaceAddBody(sim->space, shared->cp);
    for (uint32_t i = 0; i < shared->collider_count; i++)
        amc_add_shape(sim, shared->tick_colliders[i].shape);
    if (shared->grid) amc_list_append(&sim->grids, &shared->grid->link);
    if (sim_body->is_static) amc_wake_around(sim, shared->cp);
    amc_mover_set_listed(sim, shared->mover, true);
}

void amc_sim_body_release(amc_physics_world *sim, amc_sim_body *sim_body) {
    AMC_ASSERT(sim_body->active && !cpBodyGetSpace(sim_body->cp));
    const amc_shared_body *shared = sim_body->shared;
    size_t handle = shared->tick_node ? amc_pool_index(shared->tick_node->id) : 0;
    if (handle < sim->by_handle.capacity && sim->by_handle.items[handle] == shared)
        sim->by_handle.items[handle] = NULL;
    amc_drive_drop(sim, sim_body);
    amc_mover_set_listed(sim, shared->mover, false);
    sim->body_count--;
    sim->bullet_count -= shared->bullet;
    sim->shape_count -= amc_shape_count_of(shared);
    if (shared->grid) amc_list_unlink(&sim->grids, &shared->grid->link);

    *sim_body = (amc_sim_body){
        .next_free = sim->first_free, .active = true, .settling = sim_body->settling};
    sim->first_free = (uint32_t)(sim_body - sim->bodies.items) + 1;
}

static size_t read_static_position(const cpBody *body, void *sim) {
    const amc_sim_body *sim_body = amc_sim_body_of(sim, body);
    return sim_body ? sim_body->static_position : SIZE_MAX;
}

static void write_static_position(cpBody *body, size_t position, void *sim) {
    amc_sim_body *sim_body = amc_sim_body_of(sim, body);
    if (sim_body) sim_body->static_position = (uint32_t)position;
}

amc_position_hints amc_static_position_hints(amc_physics_world *sim) {
    return (amc_position_hints){read_static_position, write_static_position, sim};
}

static void set_listened_to(const amc_shared_body *shared, bool listened_to) {
    amc_shared_body_set_listened_to(shared, listened_to);
    if (shared->grid) amc_grid_set_listened_to(shared->grid, listened_to);
}

/* A body that has been listened to stays so, or its contacts could end unseen. */
void amc_on_listeners_changed(amc_simulation *simulation, amc_controlee_tick_side *owner) {
    (void)simulation;
    if (owner->body && owner->listeners.first) set_listened_to(owner->body, true);
}

void amc_apply_body_adopt(void *tick, const void *payload, size_t size) {
    (void)size;
    amc_physics_world *sim = amc_physics_world_of(tick);
    const amc_body_binding *binding = payload;
    amc_shared_body *shared = binding->shared;
    if (!shared) return;
    shared->tick_node = binding->node;
    amc_controlee_tick_side *owner = &amc_owner_of(binding->node)->tick_side;
    owner->body = shared;

    amc_sim_body *sim_body = amc_activate_body(sim, shared->cp);
    owner->removed_by_hook = !sim_body;
    if (!sim_body) return;
    sim_body->slot = binding->slot;
    /* A visit that began before the adoption has to be seen to end. */
    set_listened_to(shared, owner->listeners.first || sim_body->first_visit);

    size_t index = amc_pool_index(binding->node->id);
    if (amc_array_reserve(sim->heap, &sim->by_handle, index + 1) || amc_tick_out_of_memory())
        sim->by_handle.items[index] = shared;
}

void amc_apply_body_add(void *tick, const void *payload, size_t size) {
    const amc_body_binding *binding = payload;
    if (binding->shared) amc_sim_body_add(amc_physics_world_of(tick), binding->shared);
    amc_apply_body_adopt(tick, payload, size);
}
