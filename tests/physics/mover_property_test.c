/* Movers on random ground. The judge shares no code with them: in every tick it asks Chipmunk about
 * the shapes in the space. MOVER_SEEDS in the environment gives a longer run. */
#include "course.h"

#include <stdio.h>
#include <stdlib.h>

enum { PIECES = 24 };
static const double STEP = 0.3, WALKABLE_DEGREES = 50;

typedef enum build { AS_POLYGONS, AS_A_CHAIN, AS_SEGMENTS, BUILDS } build;

static amc_rng rng;

/* The judge notes the first fault here, since a hook that failed the test could not be closed. */
static char fault[100];

static void note_fault(const char *what, double amount, cpVect at) {
    if (!fault[0])
        snprintf(fault, sizeof fault, "the mover %s %g at (%g, %g)", what, amount, at.x, at.y);
}

static struct watch {
    cpVect middle;
    bool has_begun;
    /* It has been in the air, and has not moved, for so many ticks. */
    int hanging;
} watch;

static double between(double low, double high) {
    return amc_rng_range(&rng, low, high);
}

static void add_static(amc_shape shape) {
    assert_true(rig_add(0, 0, (amc_body_desc){AMC_BODY_STATIC, shape, .material.friction = 1}).id);
}

static void add_ground(const amc_vec2 *points, size_t count) {
    build kind = (build)amc_rng_int(&rng, 0, BUILDS - 1);
    if (kind == AS_A_CHAIN) add_static(amc_chain(points, count, 0));
    for (size_t i = 0; kind != AS_A_CHAIN && i + 1 < count; i++) {
        amc_vec2 a = points[i], b = points[i + 1];
        if (kind == AS_SEGMENTS)
            add_static(amc_segment(a, b, 0));
        else if (b.x > a.x)
            add_static(amc_polygon((amc_vec2[]){a, b, {b.x, -200}, {a.x, -200}}, 4));
    }
}

/* Makes ground of slopes, and of steps between level treads. Returns where it ends. */
static amc_vec2 make_ground(double degrees, double step) {
    amc_vec2 points[3 * PIECES + 3] = {{-3, 0}, {1, 0}};
    size_t count = 2;
    for (int piece = 0; piece < PIECES; piece++) {
        amc_vec2 at = points[count - 1];
        int kind = amc_rng_int(&rng, 0, 3);
        if (kind == 0) {
            points[count++] = at = amc_v2(at.x + between(0.9, 1.5), at.y);
            at.y += between(0.01, step) * (amc_rng_int(&rng, 0, 1) ? 1 : -1);
            points[count++] = at;
        }
        double angle = kind > 1 ? between(-degrees, degrees) * AMC_PI / 180 : 0;
        double length = kind ? between(0.05, 2) : between(0.9, 1.5);
        points[count++] = amc_vec2_add(at, amc_vec2_rotate(amc_v2(length, 0), angle));
    }
    amc_vec2 end = points[count - 1];
    points[count++] = amc_v2(end.x + 9, end.y);
    add_ground(points, count);
    return end;
}

/* Scatters rocks, bars, one-way ledges and crates above the ground, and walls it all in. */
static void add_clutter(amc_vec2 end) {
    for (int i = 0; i < 24; i++) {
        amc_vec2 corners[6], at = {between(2, end.x), 0};
        at.y =
            amc_query_ray(amc_v2(at.x, 90), amc_v2(at.x, -90), NULL).point.y + between(-0.5, 2.5);
        int count = amc_rng_int(&rng, 1, 6);
        double size = between(0.1, 0.9), turn = between(0, 7);
        for (int j = 0; j < count; j++)
            corners[j] = amc_vec2_rotate(amc_v2(size, 0), turn + 2 * AMC_PI * j / count);
        amc_shape shape = count == 1   ? amc_circle(size)
                          : count == 2 ? amc_segment(corners[0], corners[1], 0)
                                       : amc_polygon(corners, (size_t)count);
        if (count > 1 && i % 3 == 0) shape.radius = between(0.002, 0.2);
        shape.one_way = i % 4 == 0;
        rig_add(at.x, at.y, (amc_body_desc){AMC_BODY_STATIC, shape});
        if (i % 8 == 0) rig_add_crate(at.x, at.y + 2);
    }
    course_add_block(-4, -200, -2, 200);
    course_add_block(end.x + 2, -200, end.x + 4, 200);
}

static bool is_fixed_and_solid(amc_tick *tick, const cpShape *shape) {
    if (cpBodyGetType(cpShapeGetBody(shape)) != CP_BODY_TYPE_STATIC) return false;
    amc_hit hits[32];
    cpBB box = cpShapeGetBB(shape);
    amc_bounds bounds = {{box.l, box.b}, {box.r, box.t}};
    size_t count =
        amc_tick_query_box(tick, bounds, &(amc_query_filter){.skip_one_way = true}, hits, 32);
    for (size_t i = 0; i < count && i < 32; i++) {
        if (hits[i].controlee.id == amc_tick_shape_owner(tick, shape).id) return true;
    }
    return count > 32;
}

static void check_depth(cpShape *shape, cpContactPointSet *points, void *tick) {
    for (int i = 0; i < points->count; i++) {
        if (points->points[i].distance < -1.01 * AT_REST && is_fixed_and_solid(tick, shape))
            note_fault("is inside a solid by", -points->points[i].distance,
                       points->points[i].pointA);
    }
}

static void check_overlaps(cpBody *body, cpShape *shape, void *tick) {
    cpSpaceShapeQuery(cpBodyGetSpace(body), shape, check_depth, tick);
}

static void check_crossing(cpShape *shape, cpVect point, cpVect normal, cpFloat alpha, void *tick) {
    (void)normal;
    if (is_fixed_and_solid(tick, shape)) note_fault("went through a solid after", alpha, point);
}

static void judge(amc_tick *tick) {
    cpBody *body = amc_tick_find_body(tick, the.mover);
    amc_mover_state state = amc_tick_mover(tick, the.mover);
    cpBodyEachShape(body, check_overlaps, tick);
    cpVect middle = cpvadd(cpBodyGetPosition(body), cpv(0, MOVER_HEIGHT / 2));
    bool has_moved = !watch.has_begun || !cpvnear(middle, watch.middle, 1e-5);
    if (watch.has_begun && has_moved) {
        cpSpaceSegmentQuery(amc_tick_space(tick), watch.middle, middle, 0, CP_SHAPE_FILTER_ALL,
                            check_crossing, tick);
    }
    watch = (struct watch){middle, true, has_moved || state.on_ground ? 0 : watch.hanging + 1};
    if (watch.hanging > 5 && !the.is_top_down)
        note_fault("hung in the air for ticks:", watch.hanging, middle);
}

static void for_each_seed(void (*round)(void)) {
    const char *given = getenv("MOVER_SEEDS");
    long seeds = given ? strtol(given, NULL, 10) : 3;
    for (the.seed = 1; the.seed <= seeds; the.seed++) {
        rng.state = (uint64_t)the.seed * 1000 + (uint64_t)the.hz + the.is_round;
        watch = (struct watch){0};
        the.pilot = (pilot){0};
        fault[0] = 0;
        round();
        assert_true(amc_physics_reset());
        run_frames(ROUND_TRIP);
        if (fault[0]) fail_msg("%s", fault);
    }
}

/* At the slowest, it would cross the ground at the steepest slope all the way. */
static void cross_walkable_ground(void) {
    amc_vec2 end = make_ground(WALKABLE_DEGREES, STEP);
    course_add_mover(0, 0, (amc_mover_desc){.step_height = STEP});
    the.pilot.each_tick = judge;
    for (int way = 1; way >= -1; way -= 2) {
        double speed = between(3, 16), goal = way > 0 ? end.x + 1 : 0;
        double frames = (end.x + 2) / (speed * cos(WALKABLE_DEGREES * AMC_PI / 180)) * the.hz;
        the.pilot.walk.x = way * speed;
        while ((goal - feet().x) * way > 0) {
            if (frames-- < 0) fail_msg("the mover is stuck at (%g, %g)", feet().x, feet().y);
            if (the.pilot.in_air) fail_msg("the mover left the ground at x = %g", feet().x);
            run_frames(1);
        }
    }
}

/* Whatever stops it must be reported, so that it is never stuck for no reason. */
static void check_progress(amc_vec2 before, pilot was) {
    bool has_moved = amc_vec2_length(amc_vec2_sub(feet(), before)) > 1e-3;
    bool has_reason = the.pilot.at_wall > was.at_wall || the.pilot.at_ceiling > was.at_ceiling ||
                      the.pilot.in_air > was.in_air;
    if (!has_moved && !has_reason) fail_msg("the mover is stuck at (%g, %g)", before.x, before.y);
}

static void roam_rough_ground(void) {
    amc_vec2 end = make_ground(80, 1);
    add_clutter(end);
    course_add_mover(0, 0, (amc_mover_desc){.step_height = between(0, 0.6)});
    the.pilot.each_tick = judge;
    for (int move = 0; move < 30; move++) {
        amc_vec2 before = feet();
        pilot was = the.pilot;
        the.pilot.walk.x = between(1, 14) * (amc_rng_int(&rng, 0, 3) ? 1 : -1);
        the.pilot.jump = amc_rng_int(&rng, 0, 2) ? 0 : between(5, 16);
        the.pilot.drop = amc_rng_int(&rng, 0, 4) == 0;
        run_seconds(0.3);
        check_progress(before, was);
    }
}

static void roam_from_above(void) {
    course_make_top_down();
    add_clutter(make_ground(80, 1));
    course_add_mover(0, 0, (amc_mover_desc){0});
    the.pilot.each_tick = judge;
    for (int move = 0; move < 15; move++) {
        the.pilot.walk = amc_vec2_rotate(amc_v2(between(1, 14), 0), between(-2, 1.5));
        run_seconds(0.3);
    }
}

static void crosses_any_ground_within_its_limits_without_leaving_it(void) {
    for_each_seed(cross_walkable_ground);
}

static void is_never_inside_stuck_or_through_on_rough_ground(void) {
    for_each_seed(roam_rough_ground);
}

static void is_never_inside_or_through_in_a_view_from_above(void) {
    for_each_seed(roam_from_above);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        course_test(crosses_any_ground_within_its_limits_without_leaving_it),
        course_test(is_never_inside_stuck_or_through_on_rough_ground),
        course_test(is_never_inside_or_through_in_a_view_from_above),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
