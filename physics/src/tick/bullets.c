/* Keeping fast bodies from passing through things.
 *
 * A step moves every body first and looks for contacts after. So before it, a circle inside each of
 * a bullet's pieces is swept along the coming move. If that meets something, the bullet is set back
 * by what it may not travel: the step then leaves it overlapping a little, with its velocity
 * intact, and the usual contact takes over. */
#include "physics.h"

/* The swept circle, as a share of the largest that fits in the piece. */
static const double CORE = 0.75;
/* A piece that is in deeper than that may close this share of what is left, so it never gets
 * through, and yet can slide. */
static const double CREEP = 0.1;

typedef struct sweep {
    amc_engine *engine;
    const amc_resident *bullet;
    amc_drive *drive;
    cpVect center, velocity;
    double radius;
} sweep;

typedef struct contact_search {
    const cpShape *shape;
    bool found;
} contact_search;

static void check_contact(cpBody *body, cpArbiter *arbiter, void *context) {
    (void)body;
    contact_search *search = context;
    CP_ARBITER_GET_SHAPES(arbiter, own, other);
    search->found = search->found || other == search->shape;
}

/* An overlap that the last step did not solve was rejected, by a hook, a joint or a sensor. */
static bool is_passing_through(const sweep *s, const cpShape *shape, double distance) {
    if (distance >= s->radius * 0.99 || !s->bullet->stepped) return false;
    contact_search search = {shape, false};
    cpBodyEachArbiter(s->bullet->cp, check_contact, &search);
    return !search.found;
}

static void shorten(amc_drive *drive, double fraction, cpVect obstacle_velocity) {
    if (fraction >= drive->free_fraction) return;
    drive->free_fraction = fraction;
    drive->obstacle_velocity = obstacle_velocity;
}

static void sweep_against(cpShape *shape, void *context) {
    const sweep *s = context;
    cpBody *other = cpShapeGetBody(shape);
    if (other == s->bullet->cp) return;

    cpPointQueryInfo nearest;
    double distance = cpShapePointQuery(shape, s->center, &nearest);
    if (!(distance > 0)) return;
    cpVect other_velocity = cpBodyGetVelocityAtWorldPoint(other, nearest.point);
    cpVect move = cpvmult(cpvsub(s->velocity, other_velocity), s->engine->tick->dt);
    double radius = fmin(s->radius * CORE, distance * (1 - CREEP));
    cpSegmentQueryInfo hit;
    if (cpvlength(move) < distance - radius ||
        !cpShapeSegmentQuery(shape, s->center, cpvadd(s->center, move), radius, &hit) ||
        is_passing_through(s, shape, distance)) {
        return;
    }

    /* A sensor holds it up only if the step would otherwise miss the touch. */
    if (cpShapeGetSensor(shape) && cpShapePointQuery(shape, cpvadd(s->center, move), NULL) < radius)
        return;

    /* Two bullets both stop where they meet. Anything else moves on, and takes the bullet along. */
    const amc_resident *struck = amc_resident_of(s->engine, other);
    bool both = struck && struck->record->bullet && struck->drive &&
                cpBodyGetType(other) == CP_BODY_TYPE_DYNAMIC;
    if (both) shorten(&s->engine->drives.items[struck->drive - 1], hit.alpha, cpvzero);
    shorten(s->drive, hit.alpha, both ? cpvzero : other_velocity);
}

static void sweep_piece(sweep *s, const amc_piece *piece) {
    const cpBody *body = s->bullet->cp;
    amc_vec2 middle = amc_piece_middle(piece);
    s->center = cpBodyLocalToWorld(body, amc_to_cpv(middle));
    s->radius = -amc_piece_nearest(piece, middle).distance;

    double dt = s->engine->tick->dt;
    cpVect move = cpvmult(s->velocity, dt);
    /* Things may move into its way, unless they are faster than it is. */
    double reach = s->radius + fmin(s->engine->top_speed * dt, cpvlength(move));
    cpBB way = cpBBMerge(cpBBNewForCircle(s->center, reach),
                         cpBBNewForCircle(cpvadd(s->center, move), reach));
    cpSpaceBBQuery(s->engine->space, way, cpShapeGetFilter(piece->shape), sweep_against, s);
}

static void sweep_bullet(amc_engine *engine, amc_drive *drive) {
    const amc_body_record *record = drive->record;
    amc_resident *resident = amc_resident_of(engine, record->cp);
    if (!resident) return;
    if (cpBodyGetType(record->cp) == CP_BODY_TYPE_DYNAMIC && !cpBodyIsSleeping(record->cp)) {
        sweep s = {engine, resident, drive, .velocity = cpBodyGetVelocity(record->cp)};
        for (uint32_t i = 0; i < record->piece_count; i++) sweep_piece(&s, &record->pieces[i]);
    }
    resident->stepped = true;
}

static void set_back(const amc_drive *drive, double dt) {
    cpBody *body = drive->record->cp;
    cpVect relative = cpvsub(cpBodyGetVelocity(body), drive->obstacle_velocity);
    cpVect forbidden = cpvmult(relative, (1 - drive->free_fraction) * dt);
    cpBodySetPosition(body, cpvsub(cpBodyGetPosition(body), forbidden));
}

void amc_bullets_sweep(amc_engine *engine) {
    amc_drive *drives = engine->drives.items;
    size_t count = engine->drives.count;
    for (size_t i = 0; i < count; i++) drives[i].free_fraction = 1;
    for (size_t i = 0; i < count; i++) {
        if (drives[i].record->bullet) sweep_bullet(engine, &drives[i]);
    }
    for (size_t i = 0; i < count; i++) {
        if (drives[i].free_fraction < 1) set_back(&drives[i], engine->tick->dt);
    }
}
