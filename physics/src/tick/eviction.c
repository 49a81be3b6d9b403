/* Taking things out of the space: all of a cycle's at once, and in the order that Chipmunk needs.
 * Nothing is freed here. What is amc's goes back to the main thread, and the rest to its maker. */
#include "physics.h"
#include "stepper/chipmunk/constraints.h"
#include "stepper/chipmunk/waking.h"
#include "stepper/space_edits.h"

void amc_cut(amc_engine *engine, cpConstraint *constraint) {
    if (!amc_array_push(AMC_SCRATCH, &engine->cuts, constraint))
        amc_space_detach_constraints(engine->space, &constraint, 1, engine->limbo);
}

void amc_make_cuts(amc_engine *engine) {
    amc_space_detach_constraints(engine->space, engine->cuts.items, engine->cuts.count,
                                 engine->limbo);
    engine->cuts.count = 0;
}

static void cut_from_body(cpBody *body, cpConstraint *constraint, void *engine) {
    (void)body;
    amc_cut(engine, constraint);
}

static void banish_if_foreign(cpBody *body, cpShape *shape, void *context) {
    (void)body;
    amc_engine *engine = context;
    amc_body_record *record;
    if (amc_piece_of(engine, shape, &record)) return;
    cpSpaceRemoveShape(engine->space, shape);
    cpShapeSetBody(shape, engine->limbo);
}

/* Frees the evicted bodies of all joints, and of the shapes that users added themselves. */
static void untie(amc_engine *engine) {
    for (size_t i = 0; i < engine->evicted.count; i++) {
        cpBodyEachConstraint(engine->evicted.items[i], cut_from_body, engine);
        cpBodyEachShape(engine->evicted.items[i], banish_if_foreign, engine);
    }
    amc_make_cuts(engine);
}

static void disown(const amc_body_record *record) {
    amc_controlee_tick_side *presence = amc_presence_of(record);
    if (presence && presence->body == record) presence->body = NULL;
}

void amc_evict(amc_engine *engine) {
    engine->evicted.count = 0;
    for (size_t i = 0; engine->any_leaving && i < engine->active.count; i++) {
        const amc_resident *resident = amc_active_at(engine, i);
        if (!resident->leaving) continue;
        engine->evicted.items[engine->evicted.count++] = resident->cp;
        /* Its hooks can still reach it, and no publish will check it again. */
        amc_check_body(engine, resident->cp);
    }
    engine->any_leaving = false;

    untie(engine);
    if (engine->evicted.count) {
        amc_position_hints notes = amc_static_places(engine);
        amc_static_bodies_to_back(engine->space, engine->evicted.items, engine->evicted.count,
                                  &notes);
        amc_space_remove_bodies(engine->space, engine->evicted.items, engine->evicted.count);
        amc_contacts_release_leaving(engine);
    }
    amc_contacts_report_partings(engine);
    /* Those hooks could still reach the bodies. */
    untie(engine);

    for (size_t i = 0; i < engine->evicted.count; i++)
        amc_residents_forget(engine, amc_resident_of(engine, engine->evicted.items[i]));
    while (engine->retired.count) disown(engine->retired.items[--engine->retired.count]);
}

/* A body stays its Controlee's until the eviction, so that every `detach` can still reach it. */
void amc_retire_body(amc_tick *tick, void *tick_object) {
    amc_engine *engine = amc_engine_of(tick);
    amc_body_record *record = tick_object;
    amc_resident *resident = amc_activate_body(engine, record->cp);
    if (resident) resident->leaving = engine->any_leaving = true;
    if (!amc_array_push(AMC_SCRATCH, &engine->retired, record)) disown(record);
}

void amc_apply_body_discard(void *tick, const void *payload, size_t size) {
    (void)size;
    amc_retire_body(tick, *(void *const *)payload);
}

void amc_retire_joint(amc_tick *tick, void *tick_object) {
    cpConstraint *constraint = ((amc_joint_record *)tick_object)->constraint;
    if (constraint && cpConstraintGetSpace(constraint)) amc_cut(amc_engine_of(tick), constraint);
}

static void note_constraint(cpConstraint *constraint, void *context) {
    amc_engine *engine = context;
    if (!amc_array_push(AMC_SCRATCH, &engine->cuts, constraint)) amc_engine_out_of_memory();
}

static void note_shape(cpShape *shape, void *context) {
    amc_engine *engine = context;
    if (!amc_array_push(AMC_SCRATCH, &engine->shapes, shape)) amc_engine_out_of_memory();
}

static void note_body(cpBody *body, void *context) {
    amc_engine *engine = context;
    if (!amc_array_push(AMC_SCRATCH, &engine->evicted, body)) amc_engine_out_of_memory();
}

void amc_evict_all(amc_engine *engine) {
    for (size_t i = 0; i < engine->residents.count; i++) {
        amc_resident *resident = &engine->residents.items[i];
        if (!resident->cp) continue;
        amc_activate(engine, resident);
        resident->leaving = engine->any_leaving = true;
    }
    amc_evict(engine);

    amc_wake_all(engine->space);
    engine->shapes.count = engine->evicted.count = 0;
    cpSpaceEachConstraint(engine->space, note_constraint, engine);
    amc_make_cuts(engine);
    cpSpaceEachShape(engine->space, note_shape, engine);
    for (size_t i = 0; i < engine->shapes.count; i++) {
        cpShape *shape = engine->shapes.items[i];
        cpSpaceRemoveShape(engine->space, shape);
        if (cpShapeGetBody(shape) == cpSpaceGetStaticBody(engine->space))
            cpShapeSetBody(shape, engine->limbo);
    }
    cpSpaceEachBody(engine->space, note_body, engine);
    for (size_t i = 0; i < engine->evicted.count; i++)
        cpSpaceRemoveBody(engine->space, engine->evicted.items[i]);
}
