#include "physics.h"
#include "stepper/chipmunk/space.h"
#include "stepper/chipmunk/waking.h"
#include "tick/contact_hooks.h"

#include <amc/internal/sort.h>

/* The swept circle, as a share of the largest that fits in the piece. */
static const double CORE = 0.75;
/* A piece that is in deeper than that may close this share of what is left, so it never gets
 * through, and yet can slide. */
static const double CREEP = 0.1;

typedef struct sweep {
    amc_engine *engine;
    const amc_flight *flight;
    cpShape *shape;
    cpVect center;
    double radius;
} sweep;

static bool is_listened_to(const cpShape *shape) {
    return cpShapeGetCollisionType(shape) == AMC_LISTENED_TO;
}

static bool is_solid_pair(const cpShape *a, const cpShape *b) {
    return !cpShapeGetSensor(a) && !cpShapeGetSensor(b);
}

static void sweep_against(cpShape *shape, void *context) {
    const sweep *s = context;
    cpBody *own = s->flight->bullet->cp, *other = cpShapeGetBody(shape);
    bool matters =
        is_solid_pair(s->shape, shape) || is_listened_to(s->shape) || is_listened_to(shape);
    if (other == own || !matters || amc_joint_keeps_apart(own, other)) return;

    cpPointQueryInfo nearest;
    double distance = cpShapePointQuery(shape, s->center, &nearest);
    if (!(distance > 0)) return;
    cpVect other_velocity = cpBodyGetVelocityAtWorldPoint(other, nearest.point);
    cpVect move =
        cpvmult(cpvsub(s->flight->velocity, other_velocity), amc_tick_timestep(s->engine->tick));
    double radius = fmin(s->radius * CORE, distance * (1 - CREEP));
    cpSegmentQueryInfo hit;
    if (cpvlength(move) < distance - radius ||
        !cpShapeSegmentQuery(shape, s->center, cpvadd(s->center, move), radius, &hit)) {
        return;
    }

    amc_bullets *bullets = &s->engine->bullets;
    amc_impact impact = {.time = hit.alpha,
                         .order = (uint32_t)bullets->impacts.count,
                         .flight = s->flight->bullet->flight,
                         .own = s->shape,
                         .other = shape,
                         .center = s->center,
                         .radius = radius,
                         .other_velocity = other_velocity};
    if (!amc_array_push(AMC_SCRATCH, &bullets->impacts, impact)) amc_engine_out_of_memory();
}

static void sweep_piece(amc_engine *engine, const amc_flight *flight, const amc_piece *piece) {
    amc_vec2 middle = amc_piece_middle(piece);
    sweep s = {engine, flight, piece->shape,
               cpBodyLocalToWorld(flight->bullet->cp, amc_to_cpv(middle)),
               -amc_piece_nearest(piece, middle).distance};
    /* Things may move into its way, unless they are faster than it is. */
    double reach = s.radius + fmin(engine->top_speed * amc_tick_timestep(engine->tick),
                                   cpvlength(flight->travel));
    cpBB way = cpBBMerge(cpBBNewForCircle(s.center, reach),
                         cpBBNewForCircle(cpvadd(s.center, flight->travel), reach));
    cpSpaceBBQuery(engine->space, way, cpShapeGetFilter(piece->shape), sweep_against, &s);
}

static void list_flights(amc_engine *engine) {
    amc_bullets *bullets = &engine->bullets;
    bullets->flights.count = bullets->impacts.count = 0;
    for (size_t i = 0; i < engine->active.count; i++) {
        amc_resident *resident = amc_active_at(engine, i);
        if (!resident->is_bullet || cpBodyGetType(resident->cp) != CP_BODY_TYPE_DYNAMIC ||
            cpBodyIsSleeping(resident->cp))
            continue;
        cpVect velocity = cpBodyGetVelocity(resident->cp);
        resident->flight = (uint32_t)bullets->flights.count;
        if (!amc_array_push(AMC_SCRATCH, &bullets->flights,
                            (amc_flight){resident, velocity,
                                         cpvmult(velocity, amc_tick_timestep(engine->tick))}))
            amc_engine_out_of_memory();
    }
}

/* Null unless the shape is of a bullet in flight. */
static amc_flight *flight_of(const amc_engine *engine, const cpShape *shape) {
    const amc_resident *resident = amc_resident_of(engine, cpShapeGetBody(shape));
    const amc_bullets *bullets = &engine->bullets;
    if (!resident || resident->flight >= bullets->flights.count) return NULL;
    amc_flight *flight = &bullets->flights.items[resident->flight];
    return flight->bullet == resident ? flight : NULL;
}

/* How far the bullet has gone at a time in the step, as seen from the other shape. */
static cpVect way_at(const amc_flight *flight, const amc_impact *impact, double time, double dt) {
    cpVect way = cpvmult(cpvsub(flight->velocity, impact->other_velocity), time * dt);
    return cpvsub(way, impact->other_shift);
}

/* Makes the contact with the bullet where it will then be. Returns whether the bullet flies on,
 * which it does not once a hook has moved, turned or removed it. */
static bool probe_lets_pass(amc_engine *engine, const amc_flight *flight, amc_impact *impact) {
    cpBody *body = flight->bullet->cp, *other = cpShapeGetBody(impact->other);
    cpVect way = way_at(flight, impact, impact->time, amc_tick_timestep(engine->tick));
    amc_cp_body_shift(body, way);
    cpVect position = cpBodyGetPosition(body), other_velocity = cpBodyGetVelocity(other);
    double other_spin = cpBodyGetAngularVelocity(other);

    amc_touch touch = amc_contacts_probe(engine, impact->own, impact->other);

    amc_check_body(engine, other);
    impact->kick = cpvsub(cpBodyGetVelocity(other), other_velocity);
    impact->spin_kick = cpBodyGetAngularVelocity(other) - other_spin;
    bool left_alone = cpveql(cpBodyGetPosition(body), position) &&
                      cpveql(cpBodyGetVelocity(body), flight->velocity) && !flight->bullet->doomed;
    amc_cp_body_shift(body, cpvneg(way));
    return left_alone && (touch == AMC_TOUCH_PASSING || !is_solid_pair(impact->own, impact->other));
}

/* Without a hook a solid shape is solid, even a link whose contact was dropped at a seam. */
static bool lets_pass(amc_engine *engine, const amc_flight *flight, amc_impact *impact) {
    if (is_solid_pair(impact->own, impact->other) && !amc_has_pre_solve(engine, impact->own) &&
        !amc_has_pre_solve(engine, impact->other))
        return false;
    amc_touch touch = amc_contacts_touch(engine, impact->own, impact->other);
    return touch == AMC_TOUCH_NONE ? probe_lets_pass(engine, flight, impact)
                                   : touch == AMC_TOUCH_PASSING;
}

/* From `time` on, the bullet goes along with what it has met. */
static void stop(amc_flight *flight, double time, cpVect carried_at, double dt) {
    if (flight->stopped) return;
    flight->stopped = true;
    flight->travel = cpvmult(cpvlerp(carried_at, flight->velocity, time), dt);
}

/* The other bullet has stopped short, so the rest of the way is swept against where it now ends.
 * Returns whether the two still meet. */
static bool revise(amc_impact *impact, const amc_flight *flight, const amc_flight *struck,
                   double dt) {
    impact->revised = true;
    impact->other_shift = struck->travel;
    impact->other_velocity = cpvzero;
    cpSegmentQueryInfo hit;
    if (!cpShapeSegmentQuery(
            impact->other, cpvadd(impact->center, way_at(flight, impact, impact->time, dt)),
            cpvadd(impact->center, way_at(flight, impact, 1, dt)), impact->radius, &hit))
        return false;
    impact->time += hit.alpha * (1 - impact->time);
    return true;
}

/* Moves an impact whose time has grown to its place among the later ones. */
static void put_off(amc_bullets *bullets, size_t index) {
    amc_impact *impacts = bullets->impacts.items, later = impacts[index];
    for (; index + 1 < bullets->impacts.count && impacts[index + 1].time < later.time; index++)
        impacts[index] = impacts[index + 1];
    impacts[index] = later;
}

/* Returns false if it has put the impact off, and so this index is to be taken again. */
static bool take_impact(amc_engine *engine, size_t index) {
    double dt = amc_tick_timestep(engine->tick);
    amc_impact *impact = &engine->bullets.impacts.items[index];
    amc_flight *flight = &engine->bullets.flights.items[impact->flight];
    amc_flight *struck = flight_of(engine, impact->other);
    if (flight->stopped) return true;
    if (struck && struck->stopped && !impact->revised) {
        if (!revise(impact, flight, struck, dt)) return true;
        put_off(&engine->bullets, index);
        return false;
    }
    if (lets_pass(engine, flight, impact)) return true;
    /* Two bullets both stop where they meet. Anything else moves on, and takes the bullet along. */
    if (struck) stop(struck, impact->time, cpvzero, dt);
    stop(flight, impact->time, struck ? cpvzero : impact->other_velocity, dt);
    return true;
}

/* A push from a hook inside a step moves a body only from the next step on. So it is here too, or
 * the body would be gone before the bullet arrived. */
static void hold_back_struck(const amc_engine *engine, const amc_impact *impact) {
    cpBody *body = cpShapeGetBody(impact->other);
    if ((cpveql(impact->kick, cpvzero) && impact->spin_kick == 0) ||
        cpBodyGetType(body) == CP_BODY_TYPE_STATIC || flight_of(engine, impact->other))
        return;
    cpBodySetAngle(body,
                   cpBodyGetAngle(body) - impact->spin_kick * amc_tick_timestep(engine->tick));
    amc_cp_body_shift(body, cpvmult(impact->kick, -amc_tick_timestep(engine->tick)));
}

/* The step moves it by the velocity that it has now, which a hook may have changed. */
static void set_back(amc_engine *engine, const amc_flight *flight) {
    cpBody *body = flight->bullet->cp;
    amc_check_body(engine, body);
    cpVect excess =
        cpvsub(cpvmult(cpBodyGetVelocity(body), amc_tick_timestep(engine->tick)), flight->travel);
    if (!cpveql(excess, cpvzero)) cpBodySetPosition(body, cpvsub(cpBodyGetPosition(body), excess));
}

static int compare_impacts(const void *a, const void *b) {
    const amc_impact *first = a, *second = b;
    int order = AMC_ORDER(first->time, second->time);
    return order ? order : AMC_ORDER(first->order, second->order);
}

void amc_bullets_sweep(amc_engine *engine) {
    if (!engine->bullet_count) return;
    amc_bullets *bullets = &engine->bullets;
    /* The first query would run them, and they may free the shapes that it has found. */
    amc_space_run_callbacks(engine->space);
    if (amc_count_sleeping_islands(engine->space) != engine->sleeping_groups)
        amc_activate_woken(engine);
    list_flights(engine);
    for (size_t i = 0; i < bullets->flights.count; i++) {
        const amc_flight *flight = &bullets->flights.items[i];
        const amc_body_record *record = flight->bullet->record;
        for (uint32_t piece = 0; piece < record->piece_count; piece++)
            sweep_piece(engine, flight, &record->pieces[piece]);
    }
    if (!bullets->impacts.count) return;

    amc_sort(bullets->impacts.items, bullets->impacts.count, sizeof(amc_impact), compare_impacts);
    for (size_t i = 0; i < bullets->impacts.count;) i += take_impact(engine, i);
    amc_contacts_end_probes(&engine->contacts);
    amc_check_suspects(engine);
    for (size_t i = 0; i < bullets->impacts.count; i++)
        hold_back_struck(engine, &bullets->impacts.items[i]);
    for (size_t i = 0; i < bullets->flights.count; i++)
        set_back(engine, &bullets->flights.items[i]);
}

void amc_bullets_free(amc_bullets *bullets) {
    amc_array_free(&bullets->flights);
    amc_array_free(&bullets->impacts);
}
