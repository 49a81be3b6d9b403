/* Changes after which Chipmunk would leave sleepers asleep, indexes stale or contacts unparted. */
#include "physics.h"
#include "stepper/private_fields.h"
#include "stepper/space_edits.h"

static bool can_sleep(const amc_engine *engine) {
    return isfinite(cpSpaceGetSleepTimeThreshold(engine->space));
}

/* Waking is left until the space is unlocked, where it does not cost the square of the island. */
static void note_sleeper(cpBody *body, void *context) {
    amc_engine *engine = context;
    if (!cpBodyIsSleeping(body) || !amc_array_push(&engine->sleepers, body)) cpBodyActivate(body);
}

static void wake_sleepers(amc_engine *engine) {
    for (size_t i = 0; i < engine->sleepers.count; i++) cpBodyActivate(engine->sleepers.items[i]);
    engine->sleepers.count = 0;
}

static void note_neighbour(cpShape *shape, void *engine) {
    note_sleeper(cpShapeGetBody(shape), engine);
}

static void note_neighbours(cpBody *body, cpShape *shape, void *context) {
    (void)body;
    amc_engine *engine = context;
    cpSpaceBBQuery(engine->space, cpShapeGetBB(shape), CP_SHAPE_FILTER_ALL, note_neighbour, engine);
}

static void wake_ends(cpBody *body, cpConstraint *constraint, void *unused) {
    (void)body;
    (void)unused;
    cpBodyActivate(cpConstraintGetBodyA(constraint));
    cpBodyActivate(cpConstraintGetBodyB(constraint));
}

void amc_wake_around(amc_engine *engine, cpBody *body) {
    if (!can_sleep(engine)) return;
    cpBodyActivate(body);
    cpBodyEachConstraint(body, wake_ends, NULL);
    cpBodyEachShape(body, note_neighbours, engine);
    wake_sleepers(engine);
}

void amc_wake_all(amc_engine *engine) {
    if (!can_sleep(engine)) return;
    cpSpaceEachBody(engine->space, note_sleeper, engine);
    wake_sleepers(engine);
}

void amc_teleport(amc_engine *engine, amc_resident *resident, const amc_vec2 *position,
                  const double *angle) {
    cpBody *body = resident->cp;
    amc_wake_around(engine, body);

    /* Chipmunk turns a body about its centre of mass, so the origin is put back afterwards. */
    cpVect origin = position ? amc_to_cpv(*position) : cpBodyGetPosition(body);
    if (angle) {
        cpBodySetAngle(body, *angle);
        resident->previous.angle = *angle;
        resident->jumps.turns++;
    }
    cpBodySetPosition(body, origin);
    if (position) {
        resident->previous.position = *position;
        resident->jumps.moves++;
        resident->stepped = false;
    }

    cpSpaceReindexShapesForBody(engine->space, body);
    amc_wake_around(engine, body);
}

void amc_change_filter(amc_engine *engine, const amc_resident *resident, amc_filter filter) {
    amc_wake_around(engine, resident->cp);
    for (uint32_t i = 0; i < resident->record->piece_count; i++)
        cpShapeSetFilter(resident->record->pieces[i].shape, amc_filter_to_chipmunk(filter));
    amc_wake_around(engine, resident->cp);
}

typedef struct attachments {
    amc_shape_list *shapes;
    amc_constraint_list *constraints;
    bool complete;
} attachments;

static void note_shape(cpBody *body, cpShape *shape, void *context) {
    (void)body;
    attachments *found = context;
    if (!amc_array_push(found->shapes, shape)) found->complete = false;
}

static void note_constraint(cpBody *body, cpConstraint *constraint, void *context) {
    (void)body;
    attachments *found = context;
    if (!amc_array_push(found->constraints, constraint)) found->complete = false;
}

/* Outside the space, since Chipmunk never parts two static shapes. */
static void make_static(amc_engine *engine, const amc_body_record *record) {
    cpBody *body = record->cp;
    attachments found = {&engine->shapes, &engine->constraints, true};
    found.shapes->count = found.constraints->count = 0;
    cpBodyEachShape(body, note_shape, &found);
    cpBodyEachConstraint(body, note_constraint, &found);
    if (!found.complete) {
        amc_engine_out_of_memory();
        return;
    }

    for (size_t i = 0; i < found.constraints->count; i++)
        cpSpaceRemoveConstraint(engine->space, found.constraints->items[i]);
    amc_space_remove_bodies(engine->space, &body, 1);
    amc_record_apply_type(record, AMC_BODY_STATIC);
    cpSpaceAddBody(engine->space, body);
    while (found.shapes->count) amc_add_shape(engine, found.shapes->items[--found.shapes->count]);
    while (found.constraints->count)
        cpSpaceAddConstraint(engine->space, found.constraints->items[--found.constraints->count]);
}

/* One of amc's joints that is about to be removed, or a user's own. That cannot wait for the
 * eviction, since a hook may free it first. */
static void cut_if_unsolvable(cpBody *body, cpConstraint *constraint, void *context) {
    (void)body;
    const amc_engine *engine = context;
    if (!amc_constraint_is_solvable(constraint))
        amc_fields_cut_constraints(engine->space, &constraint, 1, engine->limbo);
}

void amc_change_type(amc_engine *engine, const amc_resident *resident, amc_body_type type) {
    amc_wake_around(engine, resident->cp);
    if (type == AMC_BODY_STATIC) {
        make_static(engine, resident->record);
    } else {
        amc_record_apply_type(resident->record, type);
    }
    cpBodyEachConstraint(resident->cp, cut_if_unsolvable, engine);
}
