/* Bodies that change type.
 *
 * One that becomes static must leave the space and come back, since Chipmunk never parts two static
 * shapes. That takes a pass over all contacts, so a cycle's bodies share one. Until then they wait
 * as kinematic bodies at rest, which the commands in between cannot tell from static ones. */
#include "physics.h"
#include "stepper/chipmunk/body_motion.h"
#include "stepper/chipmunk/constraints.h"
#include "stepper/space_edits.h"

/* An unsolvable joint of amc's is about to be removed, so it waits for the other cuts. A user's own
 * constraint cannot wait, since a hook may free it first. */
static void cut_if_unsolvable(cpBody *body, cpConstraint *constraint, void *context) {
    (void)body;
    amc_engine *engine = context;
    if (amc_constraint_is_solvable(constraint)) return;
    if (amc_constraint_owner(constraint))
        amc_cut(engine, constraint);
    else
        amc_space_detach_constraints(engine->space, &constraint, 1, engine->limbo);
}

void amc_change_type(amc_engine *engine, amc_resident *resident, amc_body_type type) {
    amc_wake_around(engine, resident->cp);
    if (resident->is_static) {
        amc_position_hints notes = amc_static_places(engine);
        amc_static_body_to_front(engine->space, resident->cp, &notes);
    }
    resident->is_static = false;
    resident->freezing = type == AMC_BODY_STATIC;
    amc_record_apply_type(resident->record, resident->freezing ? AMC_BODY_KINEMATIC : type);
    if (resident->freezing) {
        amc_cp_body_stop(resident->cp);
        engine->any_freezing = true;
    }
    cpBodyEachConstraint(resident->cp, cut_if_unsolvable, engine);
}

typedef struct shape_census {
    amc_shape_list *shapes;
    bool complete;
} shape_census;

static void note_shape(cpBody *body, cpShape *shape, void *context) {
    (void)body;
    shape_census *found = context;
    if (!amc_array_push(AMC_SCRATCH, found->shapes, shape)) found->complete = false;
}

/* Lists the freezing bodies in `evicted` and their shapes in `shapes`. False when out of memory. */
static bool list_freezing(amc_engine *engine) {
    shape_census found = {&engine->shapes, true};
    engine->evicted.count = engine->shapes.count = 0;
    for (size_t i = 0; i < engine->active.count; i++) {
        amc_resident *resident = amc_active_at(engine, i);
        if (!resident->freezing) continue;
        resident->freezing = false;
        /* Chipmunk files a sleeper's constraints by the types of their bodies, and a hook may have
         * put a neighbour to sleep since the command. */
        amc_wake_around(engine, resident->cp);
        engine->evicted.items[engine->evicted.count++] = resident->cp;
        cpBodyEachShape(resident->cp, note_shape, &found);
    }
    return found.complete || amc_engine_out_of_memory();
}

void amc_freeze(amc_engine *engine) {
    if (!engine->any_freezing) return;
    engine->any_freezing = false;
    if (!list_freezing(engine)) return;

    amc_space_remove_bodies(engine->space, engine->evicted.items, engine->evicted.count);
    for (size_t i = 0; i < engine->evicted.count; i++) {
        cpBody *body = engine->evicted.items[i];
        amc_resident *resident = amc_resident_of(engine, body);
        amc_record_apply_type(resident->record, AMC_BODY_STATIC);
        resident->is_static = true;
        cpSpaceAddBody(engine->space, body);
    }
    /* Backwards, since a body lists its newest shape first. */
    while (engine->shapes.count)
        amc_add_shape(engine, engine->shapes.items[--engine->shapes.count]);
}
