/* Making, resetting and freeing the physics world. */
#include "tick/physics_world.h"

#include "handoff/commands.h"
#include "stepper/chipmunk/objects.h"
#include "stepper/chipmunk/own_space.h"
#include "stepper/chipmunk/space.h"
#include "stepper/chipmunk/waking.h"
#include "stepper/stepper.h"
#include "tick/activity.h"
#include "tick/bullets.h"
#include "tick/contacts.h"
#include "tick/new_space.h"
#include "tick/removal.h"
#include "tick/shape_changes.h"
#include "tick/sim_bodies.h"

#include <amc/internal/assertion.h>

static bool is_bullet(const void *sim, const cpBody *body) {
    const amc_sim_body *sim_body = amc_sim_body_of(sim, body);
    return sim_body && sim_body->is_bullet;
}

static bool is_spent(const void *sim, const cpBody *body) {
    return amc_sim_body_of(sim, body)->removed_by_hook;
}

void amc_physics_world_use_space(amc_physics_world *sim, amc_new_space made) {
    sim->space = made.space;
    sim->stepper = made.stepper;
    sim->has_substeps = amc_stepper_has_substeps(made.stepper);
    /* The space may have been used before, in a future that a restore has undone. */
    if (made.stepper) amc_space_load(made.space);
    if (made.stepper)
        amc_stepper_set_bullet_test(made.stepper, (amc_bullet_test){is_bullet, is_spent, sim});
    sim->shapes_unbalanced = sim->shapes_this_cycle = 0;
    sim->top_speed = 0;
    amc_contacts_install_handlers(sim);
    sim->handler_count = amc_space_count_handlers(made.space);
    amc_watch_static_bodies(sim);
}

void amc_apply_reset(void *tick, const void *payload, size_t size) {
    (void)size;
    amc_physics_world *sim = amc_physics_world_of(tick);
    amc_remove_all(sim);
    AMC_ASSERT(!sim->body_count && !sim->resting_hash && !sim->drives.count);
    amc_new_space_free((amc_new_space){sim->space, sim->stepper});
    amc_physics_world_use_space(sim, *(const amc_new_space *)payload);
    sim->spawned.count = 0;
    /* Sim bodies are given out from the first again, so that a scene that is built again
     * repeats. */
    sim->bodies.count = sim->active.count = sim->settling.count = 0;
    sim->first_free = 0;
    sim->resets++;
    amc_tick_restart_random(tick);
}

void amc_apply_gravity(void *tick, const void *payload, size_t size) {
    (void)size;
    amc_physics_world *sim = amc_physics_world_of(tick);
    amc_wake_all(sim->space);
    cpSpaceSetGravity(sim->space, amc_to_cpv(*(const amc_vec2 *)payload));
}

static void release_scratch(void *resource) {
    amc_tick_scratch *scratch = resource;
    amc_array_free(&scratch->body_batch);
    amc_array_free(&scratch->sleepers);
    amc_array_free(&scratch->shapes);
    amc_bullets_free(&scratch->bullets);
    amc_array_free(&scratch->matches);
    amc_obstacles_free(&scratch->obstacles);
}

bool amc_physics_world_init(amc_physics_world *sim, amc_heap *heap, amc_physics_handoff *handoff) {
    handoff->sim = sim;
    sim->heap = heap;
    sim->scratch = amc_allocate_resource(heap, sizeof *sim->scratch, release_scratch);
    sim->detached_anchor = amc_cp_body_new(heap, 0);
    sim->placeholder_body = amc_cp_body_new(heap, 0);
    if (!sim->scratch || !sim->detached_anchor || !sim->placeholder_body) return false;

    cpBodySetType(sim->detached_anchor, CP_BODY_TYPE_STATIC);
    cpBodySetType(sim->placeholder_body, CP_BODY_TYPE_DYNAMIC);
    cpBodySetMass(sim->placeholder_body, 1);
    cpBodySetMoment(sim->placeholder_body, 1);
    sim->placeholder_shape = amc_cp_shape_new(heap, sim->detached_anchor, &cpvzero, 1, 0);
    return sim->placeholder_shape != NULL;
}

void amc_physics_world_free(amc_physics_world *sim) {
    if (sim->space) amc_new_space_free((amc_new_space){sim->space, sim->stepper});
    amc_cp_shape_free(sim->placeholder_shape);
    amc_cp_body_free(sim->detached_anchor);
    amc_cp_body_free(sim->placeholder_body);
    amc_contacts_free(&sim->contacts);
    amc_free(sim->scratch);
    amc_array_free(&sim->bodies);
    amc_array_free(&sim->active);
    amc_array_free(&sim->settling);
    amc_array_free(&sim->by_handle);
    amc_array_free(&sim->joints_by_handle);
    amc_free_replaced_shapes(sim, sim->replaced_shapes.count);
    amc_array_free(&sim->replaced_shapes);
    amc_array_free(&sim->drives);
    amc_array_free(&sim->spawned);
    amc_array_free(&sim->released);
    amc_array_free(&sim->constraint_batch);
}

bool amc_tick_out_of_memory(void) {
    amc_fail("amc: out of memory on the physics thread");
    return false;
}

void amc_send_event(amc_physics_world *sim, amc_queue_call *call, void *shared) {
    void **event = amc_event_push(sim->tick, call, sizeof *event);
    if (event) *event = shared;
}
