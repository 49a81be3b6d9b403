/* What a physics-thread hook may call: amc's tick, and Chipmunk itself. */
#include "monkey.h"

static void adopt(amc_controlee spawned) {
    monkey *m = monkey_here();
    CHECK(amc_body_of(spawned).id, "a spawned Controlee has no body");
    observe_block(m, "a spawn's data", amc_controlee_data(spawned));
    remember(m, CONTROLEES, spawned.id);
    remember(m, BODIES, amc_body_of(spawned).id);
    amc_control_desc desc = any_control_desc(m);
    if (odds_of(m, 300)) amc_control_add(spawned, &desc);
    take_turn(ADOPT);
}

/* Returns the shape near a random point, if there is one. It may be one of amc's, adopted or not,
 * or a Control's own. */
static cpShape *any_shape(monkey *m) {
    if (!m->tick) return NULL;
    cpVect point = cpv(amc_rng_range(&m->rng, -6, 6), amc_rng_range(&m->rng, -7, 3));
    return cpSpacePointQueryNearest(amc_tick_space(m->tick), point, 1.5, CP_SHAPE_FILTER_ALL, NULL);
}

static cpBody *any_lent_body(monkey *m) {
    cpBody *body = NULL;
    LOOK(100, TICK, amc_tick_has_body(m->tick));
    LOOK(500, TICK, !(body = amc_tick_body(m->tick)));
    LOOK(300, TICK, !(body = amc_tick_find_body(m->tick, (amc_body){any_handle(m, BODIES)})));
    return body;
}

static cpBody *any_body(monkey *m) {
    cpBody *body = any_lent_body(m);
    const cpShape *shape = body || odds_of(m, 200) ? NULL : any_shape(m);
    return shape ? cpShapeGetBody(shape) : body;
}

void call_tick(monkey *m) {
    amc_tick *tick = m->tick;
    amc_data note = any_bytes(m);
    LOOK(100, TICK, (double)amc_tick_number(tick));
    LOOK(100, TICK, amc_tick_dt(tick));
    LOOK(100, TICK, !amc_tick_controlee(tick).id);
    LOOK(200, TICK, !amc_tick_shape_owner(tick, any_shape(m)).id);
    TRY(100, TICK, amc_tick_space(is_spiteful(m) ? NULL : tick));
    const void *input = NULL;
    void *state = NULL;
    TRY(300, TICK, (input = amc_tick_input(tick)) != NULL);
    observe_block(m, "an input block", input);
    TRY(300, TICK, (state = amc_tick_state(tick)) != NULL);
    touch_block(m, "a state block", state);
    TRY(100, TICK, amc_tick_local(tick));
    TRY(500, TICK, amc_tick_send(tick, note.bytes, note.size));

    amc_shape shapes[2];
    amc_spawn_desc spawn = {any_vector(m, 6), any_optional(m, -4, 4), any_body_desc(m, shapes),
                            note, odds_of(m, 900) ? adopt : NULL};
    TRY(100, TICK, amc_tick_spawn(tick, is_spiteful(m) ? NULL : &spawn));
    cpBody *body = any_body(m);
    TRY(120, TICK, amc_tick_remove(tick, body));
    TRY(200, TICK,
        amc_tick_teleport(tick, body, amc_to_cpv(any_vector(m, 6)), any_number(m, -4, 4)));
}

/* Chipmunk aborts at once if it is handed a number that is not finite, which amc cannot prevent. */
void call_chipmunk(monkey *m) {
    /* amc guards only the bodies that it has lent against diverging, so no other is pushed. */
    cpBody *body = any_lent_body(m);
    if (!body) return;
    cpSpace *space = amc_tick_space(m->tick);
    cpVect from = cpv(amc_rng_range(&m->rng, -9, 9), 9);
    cpSegmentQueryInfo hit;
    cpSpaceSegmentQueryFirst(space, from, cpvneg(from), 0, CP_SHAPE_FILTER_ALL, &hit);
    observe(m, "a query through Chipmunk", hit.alpha);

    if (cpSpaceIsLocked(space) || cpBodyGetType(body) == CP_BODY_TYPE_STATIC) return;
    cpVect push = cpv(any_finite(m, 5), any_finite(m, 5));
    if (odds_of(m, 200)) cpBodySetVelocity(body, push);
    if (odds_of(m, 200)) cpBodySetAngularVelocity(body, push.x);
    if (odds_of(m, 200)) cpBodyApplyImpulseAtLocalPoint(body, push, cpv(0.2, 0));
    if (odds_of(m, 200)) cpBodyApplyForceAtLocalPoint(body, push, cpv(0.2, 0));
    if (odds_of(m, 200)) cpBodyActivate(body);
    count_operations(1);
}
