#include "tick/shape_changes.h"

#include "handoff/commands.h"
#include "handoff/events.h"
#include "stepper/chipmunk/objects.h"
#include "stepper/chipmunk/removal.h"
#include "tick/divergence.h"
#include "tick/sim_bodies.h"
#include "tick/wake_and_teleport.h"

#include <amc/internal/error.h>

#include <string.h>

static bool resize(const amc_collider *collider) {
    cpVect points[AMC_MAX_POLYGON_POINTS];
    amc_collider_points_to_chipmunk(collider, points);
    return amc_cp_shape_resize(collider->shape, points, collider->point_count, collider->radius);
}

bool amc_retire_shape(amc_physics_world *sim, cpShape *shape) {
    if (!amc_array_push(sim->heap, &sim->replaced_shapes, shape)) return false;
    cpShapeSetFilter(shape, CP_SHAPE_FILTER_NONE);
    cpShapeSetCollisionType(shape, AMC_REPLACED_SHAPE);
    return true;
}

/* Puts a new cpShape in the place of a collider's old one. */
static bool swap(amc_physics_world *sim, const amc_shared_body *shared, uint32_t index) {
    amc_collider *collider = &shared->tick_colliders[index];
    cpShape *old = collider->shape;
    cpShape *shape = amc_shape_for_collider(sim->heap, shared, collider, index);
    cpCollisionType type = collider->one_way ? AMC_LISTENED_TO : cpShapeGetCollisionType(old);
    if (!shape || !amc_retire_shape(sim, old)) {
        amc_cp_shape_free(shape);
        return false;
    }
    amc_material material = {cpShapeGetFriction(old), cpShapeGetElasticity(old),
                             amc_from_cpv(cpShapeGetSurfaceVelocity(old))};
    amc_shape_apply_material(shape, &material);
    cpShapeSetCollisionType(shape, type);
    collider->shape = shape;
    amc_add_shape(sim, shape);
    return true;
}

/* `before` is the collider as it was. A contact that goes on must not change its kind, so only a
 * shape that keeps its flags is resized where it is. */
static bool follow_outline(amc_physics_world *sim, const amc_shape_change *change,
                           amc_collider before) {
    const amc_collider *collider = &change->shared->tick_colliders[change->first];
    if (collider->sensor != before.sensor || collider->one_way != before.one_way ||
        !resize(collider))
        return swap(sim, change->shared, change->first);
    cpSpaceReindexShape(sim->space, collider->shape);
    return true;
}

static void wake_around(amc_physics_world *sim, const amc_shape_change *change) {
    const amc_shared_body *shared = change->shared;
    if (change->end - change->first == shared->collider_count) {
        amc_wake_around(sim, shared->cp);
        return;
    }
    for (uint32_t i = change->first; i < change->end; i++)
        amc_wake_around_shape(sim, shared->tick_colliders[i].shape);
    amc_wake_held(sim, shared->cp, change->first, change->end);
}

static bool change_shapes(amc_physics_world *sim, const amc_shape_change *change) {
    amc_shared_body *shared = change->shared;
    amc_collider before =
        change->sets_outline ? shared->tick_colliders[change->first] : (amc_collider){0};
    amc_check_finite(sim, shared->cp);
    wake_around(sim, change);
    if (!amc_colliders_change(sim->heap, &shared->tick_colliders, change) ||
        (change->sets_outline && !follow_outline(sim, change, before)))
        return amc_tick_out_of_memory();
    for (uint32_t i = change->first; i < change->end; i++) {
        const amc_collider *collider = &shared->tick_colliders[i];
        cpShapeSetFilter(collider->shape, amc_chipmunk_filter_of(collider));
        if (change->sets_material) amc_shape_apply_material(collider->shape, &change->material);
    }
    wake_around(sim, change);
    return true;
}

void amc_apply_shape_change(void *tick, const void *payload, size_t size) {
    amc_physics_world *sim = amc_physics_world_of(tick);
    amc_shape_change change;
    memcpy(&change, payload, size);
    const amc_sim_body *sim_body = change.shared ? amc_sim_body_of(sim, change.shared->cp) : NULL;
    if (!sim_body || !change_shapes(sim, &change) || !sim_body->reshaped_by_hook) return;
    void *event = amc_event_push(tick, amc_deliver_shape_change, size);
    if (event) memcpy(event, payload, size);
}

bool amc_change_shapes_for_hook(const char *function, amc_physics_world *sim,
                                const amc_shape_change *change) {
    if (!amc_check_can_rearrange(function, sim, change->shared->cp)) return false;
    size_t size = amc_shape_change_size(change);
    void *event = amc_event_push_capped(function, sim->tick, amc_deliver_shape_change, size);
    if (!event) return false;
    memcpy(event, change, size);
    amc_sim_body_of(sim, change->shared->cp)->reshaped_by_hook = true;
    return change_shapes(sim, change);
}

size_t amc_remove_replaced_shapes(amc_physics_world *sim) {
    amc_space_remove_shapes(sim->space, sim->replaced_shapes.items, sim->replaced_shapes.count);
    return sim->replaced_shapes.count;
}

void amc_free_replaced_shapes(amc_physics_world *sim, size_t count) {
    cpShape **shapes = sim->replaced_shapes.items;
    for (size_t i = 0; i < sim->replaced_shapes.count; i++) {
        if (i < count)
            amc_cp_shape_free(shapes[i]);
        else
            shapes[i - count] = shapes[i];
    }
    sim->replaced_shapes.count -= count;
}
