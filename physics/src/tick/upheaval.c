/* Changes after which Chipmunk would leave sleepers asleep or indexes stale. */
#include "physics.h"
#include "stepper/chipmunk/waking.h"

static bool can_sleep(const amc_engine *engine) {
    return isfinite(cpSpaceGetSleepTimeThreshold(engine->space));
}

/* Waking is left until the space is unlocked, where it does not cost the square of the island. */
static void note_sleeper(cpBody *body, void *context) {
    amc_engine *engine = context;
    if (!cpBodyIsSleeping(body) || !amc_array_push(AMC_SCRATCH, &engine->sleepers, body))
        amc_wake(body);
}

static void wake_sleepers(amc_engine *engine) {
    for (size_t i = 0; i < engine->sleepers.count; i++) amc_wake(engine->sleepers.items[i]);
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
    amc_wake(cpConstraintGetBodyA(constraint));
    amc_wake(cpConstraintGetBodyB(constraint));
}

void amc_wake_around(amc_engine *engine, cpBody *body) {
    if (!can_sleep(engine)) return;
    amc_wake(body);
    cpBodyEachConstraint(body, wake_ends, NULL);
    cpBodyEachShape(body, note_neighbours, engine);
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
        resident->motion.pose.angle = *angle;
        resident->jumps.turns++;
    }
    cpBodySetPosition(body, origin);
    if (position) {
        resident->motion.pose.position = *position;
        resident->jumps.moves++;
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
