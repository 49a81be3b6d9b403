/* Taking bodies and constraints out of the space.
 *
 * Chipmunk searches its lists for each object that it removes, so a cycle's removals are marked
 * first, and then share one pass. That pass keeps the order that Chipmunk needs. First go the
 * constraints on the bodies, and any shapes that users put on them. Then go the bodies and their
 * own shapes, which ends their contacts. Last, the ends are reported. Their `separate` hooks can
 * still reach the bodies and attach things to them, so the first part is repeated.
 *
 * Nothing is freed here. The main thread frees what is amc's, and users free their own objects.
 * Until then, whatever was attached to a removed body is attached to `detached_anchor`. */
#include "tick/removal.h"

#include "body/shared_joint.h"
#include "handoff/commands.h"
#include "stepper/chipmunk/body_lists.h"
#include "stepper/chipmunk/constraints.h"
#include "stepper/chipmunk/waking.h"
#include "stepper/space_edits.h"
#include "tick/activity.h"
#include "tick/contacts.h"
#include "tick/divergence.h"
#include "tick/joints.h"
#include "tick/physics_world.h"
#include "tick/sim_bodies.h"

#include <amc/internal/assertion.h>

void amc_queue_constraint_removal(amc_physics_world *sim, cpConstraint *constraint) {
    if (!amc_array_push(sim->heap, &sim->constraint_batch, constraint))
        amc_space_detach_constraints(sim->space, &constraint, 1, sim->detached_anchor);
}

void amc_remove_queued_constraints(amc_physics_world *sim) {
    if (!sim->constraint_batch.count) return;
    amc_space_detach_constraints(sim->space, sim->constraint_batch.items,
                                 sim->constraint_batch.count, sim->detached_anchor);
    sim->constraint_batch.count = 0;
}

static void queue_removal(cpBody *body, cpConstraint *constraint, void *sim) {
    (void)body;
    amc_queue_constraint_removal(sim, constraint);
}

static void detach_if_user_shape(cpBody *body, cpShape *shape, void *context) {
    (void)body;
    amc_physics_world *sim = context;
    amc_shared_body *shared;
    if (amc_collider_of(sim, shape, &shared)) return;
    cpSpaceRemoveShape(sim->space, shape);
    cpShapeSetBody(shape, sim->detached_anchor);
}

/* Takes every constraint off the bodies of a batch, and every shape that a user put on them. */
static void detach_from_batch(amc_physics_world *sim, const amc_body_list *batch) {
    for (size_t i = 0; i < batch->count; i++) {
        cpBodyEachConstraint(batch->items[i], queue_removal, sim);
        cpBodyEachShape(batch->items[i], detach_if_user_shape, sim);
    }
    amc_remove_queued_constraints(sim);
}

static void unlink_from_controlee(const amc_shared_body *shared) {
    amc_controlee_tick_side *owner = amc_owner_tick_side(shared);
    if (owner && owner->body == shared) owner->body = NULL;
}

static void list_pending(amc_physics_world *sim, amc_body_list *batch) {
    batch->count = 0;
    for (size_t i = 0; sim->any_remove_pending && i < sim->active.count; i++) {
        const amc_sim_body *sim_body = amc_active_at(sim, i);
        if (!sim_body->remove_pending) continue;
        AMC_ASSERT(batch->count < batch->capacity);
        batch->items[batch->count++] = sim_body->cp;
        /* Its hooks can still reach it, and no publication will check it again. */
        amc_check_finite(sim, sim_body->cp);
    }
    sim->any_remove_pending = false;
}

static __attribute__((noinline)) void remove_in_one_pass(amc_physics_world *sim) {
    amc_body_list *batch = &sim->scratch->body_batch;
    list_pending(sim, batch);

    detach_from_batch(sim, batch);
    if (batch->count) {
        amc_position_hints hints = amc_static_position_hints(sim);
        amc_static_bodies_to_back(sim->space, batch->items, batch->count, &hints);
        amc_space_remove_bodies(sim->space, batch->items, batch->count);
        amc_contacts_release_exits_of_removed(sim);
    }
    amc_contacts_report_separations(sim);
    /* The `separate` hooks may have attached more. */
    detach_from_batch(sim, batch);

    for (size_t i = 0; i < batch->count; i++)
        amc_sim_body_release(sim, amc_sim_body_of(sim, batch->items[i]));
    while (sim->released.count) unlink_from_controlee(sim->released.items[--sim->released.count]);
}

void amc_remove_pending(amc_physics_world *sim) {
    AMC_ASSERT(!cpSpaceIsLocked(sim->space));
    if (sim->any_remove_pending || sim->constraint_batch.count || sim->contacts.separations.count ||
        sim->released.count)
        remove_in_one_pass(sim);
}

/* A body stays its Controlee's until amc_remove_pending, so that every Control's `detach` can still
 * reach it. */
void amc_detach_body(amc_tick *tick, void *tick_object) {
    amc_physics_world *sim = amc_physics_world_of(tick);
    amc_shared_body *shared = tick_object;
    amc_sim_body *sim_body = amc_activate_body(sim, shared->cp);
    if (sim_body) sim_body->remove_pending = sim->any_remove_pending = true;
    if (!amc_array_push(sim->heap, &sim->released, shared)) unlink_from_controlee(shared);
}

void amc_apply_body_discard(void *tick, const void *payload, size_t size) {
    (void)size;
    amc_detach_body(tick, *(void *const *)payload);
}

void amc_detach_joint(amc_tick *tick, void *tick_object) {
    amc_physics_world *sim = amc_physics_world_of(tick);
    const amc_shared_joint *joint = tick_object;
    amc_forget_joint(sim, joint);
    if (joint->constraint && cpConstraintGetSpace(joint->constraint))
        amc_queue_constraint_removal(sim, joint->constraint);
}

static void note_constraint(cpConstraint *constraint, void *context) {
    amc_physics_world *sim = context;
    if (!amc_array_push(sim->heap, &sim->constraint_batch, constraint)) amc_tick_out_of_memory();
}

static void note_shape(cpShape *shape, void *context) {
    amc_physics_world *sim = context;
    if (!amc_array_push(AMC_SCRATCH, &sim->scratch->shapes, shape)) amc_tick_out_of_memory();
}

static void note_body(cpBody *body, void *context) {
    amc_physics_world *sim = context;
    if (!amc_array_push(AMC_SCRATCH, &sim->scratch->body_batch, body)) amc_tick_out_of_memory();
}

void amc_remove_all(amc_physics_world *sim) {
    for (size_t i = 0; i < sim->bodies.count; i++) {
        amc_sim_body *sim_body = &sim->bodies.items[i];
        if (!sim_body->cp) continue;
        amc_activate(sim, sim_body);
        sim_body->remove_pending = sim->any_remove_pending = true;
    }
    amc_remove_pending(sim);

    const amc_shape_list *shapes = &sim->scratch->shapes;
    const amc_body_list *batch = &sim->scratch->body_batch;
    amc_wake_all(sim->space);
    sim->scratch->shapes.count = sim->scratch->body_batch.count = 0;
    cpSpaceEachConstraint(sim->space, note_constraint, sim);
    amc_remove_queued_constraints(sim);
    cpSpaceEachShape(sim->space, note_shape, sim);
    for (size_t i = 0; i < shapes->count; i++) {
        cpShape *shape = shapes->items[i];
        cpSpaceRemoveShape(sim->space, shape);
        if (cpShapeGetBody(shape) == cpSpaceGetStaticBody(sim->space))
            cpShapeSetBody(shape, sim->detached_anchor);
    }
    cpSpaceEachBody(sim->space, note_body, sim);
    for (size_t i = 0; i < batch->count; i++) cpSpaceRemoveBody(sim->space, batch->items[i]);
}
