/* Changing a body's type.
 *
 * A body that becomes static must leave the space and come back, since Chipmunk never ends a
 * contact between two static shapes. That takes a pass over all contacts, so a cycle's bodies share
 * one. Until then they wait as kinematic bodies at rest, which the commands in between cannot tell
 * from static ones. */
#include "tick/body_type.h"

#include "stepper/chipmunk/body_lists.h"
#include "stepper/chipmunk/body_motion.h"
#include "stepper/chipmunk/constraints.h"
#include "stepper/space_edits.h"
#include "tick/activity.h"
#include "tick/joints.h"
#include "tick/movers.h"
#include "tick/physics_world.h"
#include "tick/removal.h"
#include "tick/sim_bodies.h"
#include "tick/wake_and_teleport.h"

#include <amc/internal/assertion.h>

/* One of amc's joints is unsolvable only if it is about to be removed, so it can wait for the rest
 * of the batch. A user's own constraint cannot wait, since a hook may free it first. */
static void remove_if_unsolvable(cpBody *body, cpConstraint *constraint, void *context) {
    (void)body;
    amc_physics_world *sim = context;
    if (amc_constraint_is_solvable(constraint)) return;
    if (amc_constraint_owner(constraint))
        amc_queue_constraint_removal(sim, constraint);
    else
        amc_space_detach_constraints(sim->space, &constraint, 1, sim->detached_anchor);
}

void amc_change_type(amc_physics_world *sim, amc_sim_body *sim_body, amc_body_type type) {
    AMC_ASSERT(sim_body->active && !cpSpaceIsLocked(sim->space));
    amc_wake_around(sim, sim_body->cp);
    if (sim_body->is_static) {
        amc_position_hints hints = amc_static_position_hints(sim);
        amc_static_body_to_front(sim->space, sim_body->cp, &hints);
    }
    sim_body->is_static = false;
    sim_body->static_pending = type == AMC_BODY_STATIC;
    amc_shared_body_apply_type(sim_body->shared,
                               sim_body->static_pending ? AMC_BODY_KINEMATIC : type);
    if (sim_body->static_pending) {
        amc_cp_body_stop(sim_body->cp);
        sim->any_static_pending = true;
    }
    amc_mover_set_listed(sim, sim_body->shared->mover, type == AMC_BODY_MOVER);
    cpBodyEachConstraint(sim_body->cp, remove_if_unsolvable, sim);
}

typedef struct shape_listing {
    amc_shape_list *shapes;
    bool complete;
} shape_listing;

static void note_shape(cpBody *body, cpShape *shape, void *context) {
    (void)body;
    shape_listing *found = context;
    if (!amc_array_push(AMC_SCRATCH, found->shapes, shape)) found->complete = false;
}

/* Lists the bodies in the scratch `body_batch`, and their shapes in `shapes`. Returns false when
 * out of memory. */
static bool list_static_pending(amc_physics_world *sim) {
    shape_listing found = {&sim->scratch->shapes, true};
    sim->scratch->body_batch.count = sim->scratch->shapes.count = 0;
    for (size_t i = 0; i < sim->active.count; i++) {
        amc_sim_body *sim_body = amc_active_at(sim, i);
        if (!sim_body->static_pending) continue;
        sim_body->static_pending = false;
        /* Chipmunk files a sleeper's constraints by the types of their bodies, and a hook may have
         * put a neighbour to sleep since the command. */
        amc_wake_around(sim, sim_body->cp);
        sim->scratch->body_batch.items[sim->scratch->body_batch.count++] = sim_body->cp;
        cpBodyEachShape(sim_body->cp, note_shape, &found);
    }
    return found.complete || amc_tick_out_of_memory();
}

void amc_make_pending_static(amc_physics_world *sim) {
    if (!sim->any_static_pending) return;
    sim->any_static_pending = false;
    if (!list_static_pending(sim)) return;
    const amc_body_list *batch = &sim->scratch->body_batch;
    amc_shape_list *shapes = &sim->scratch->shapes;

    amc_space_remove_bodies(sim->space, batch->items, batch->count);
    for (size_t i = 0; i < batch->count; i++) {
        cpBody *body = batch->items[i];
        amc_sim_body *sim_body = amc_sim_body_of(sim, body);
        amc_shared_body_apply_type(sim_body->shared, AMC_BODY_STATIC);
        sim_body->is_static = true;
        cpSpaceAddBody(sim->space, body);
    }
    /* The shapes are added backwards to keep their order, since a body lists its newest shape
     * first. */
    while (shapes->count) amc_add_shape(sim, shapes->items[--shapes->count]);
}
