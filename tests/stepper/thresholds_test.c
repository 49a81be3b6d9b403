/* The tuned step changes its method with the size of things. On both sides of each such threshold,
 * and for many seeds, it moves bodies as Chipmunk's does. */
#include "world.h"

#include <chipmunk/chipmunk_unsafe.h>

static void compare_variants(world_builder *build, int variants, int steps, double tolerance) {
    const double units[] = {1, 40, 0.02};
    for (int variant = 0; variant < variants; variant++) {
        world scenes[2];
        worlds_build(scenes, build, variant, units[variant % 3]);
        assert_same_motion(scenes, steps, tolerance);
        worlds_free(scenes);
    }
}

/* Batching starts at eight contacts, and the second batch at nine. */
static void build_rolling_balls(world *scene, int variant) {
    int count = 1 + variant % 17;
    world_add_bin(scene, 20.0 * count);
    for (int i = 0; i < count; i++) {
        cpBody *ball = cpShapeGetBody(world_drop(scene, CIRCLE, 1, 10 + 20 * i, 0.495));
        double mass = exp(world_random(scene, -9, 9));
        cpBodySetMass(ball, mass);
        cpBodySetMoment(ball, cpMomentForCircle(mass, 0, scene->unit / 2, cpvzero));
        cpBodySetVelocity(ball, cpv(world_random(scene, -5, 5) * scene->unit, 0));
    }
}

static void any_number_of_contacts_act_the_same(void **state) {
    (void)state;
    compare_variants(build_rolling_balls, 6 * 17, 60, 1e-4);
}

/* Columns of balls are batched if there are more than three, or more than 48 balls in all. */
static void build_ball_columns(world *scene, int variant) {
    int columns = 2 + variant % 3, height = variant < 3 ? 4 : 15 + variant / 3;
    world_add_bin(scene, 20.0 * columns);
    /* The two steps solve in different orders, and so agree only once they have converged. */
    cpSpaceSetIterations(scene->space, 2000);
    for (int i = 0; i < columns * height; i++) {
        int row = i / columns;
        world_drop(scene, CIRCLE, 1, 10 + 20 * (i % columns), 0.498 + 0.998 * row);
    }
}

static void contacts_that_barely_fill_their_batches_act_the_same(void **state) {
    (void)state;
    compare_variants(build_ball_columns, 9, 3, 1e-4);
}

/* A body's contacts are batched until they have used up all 32 colours. */
static void build_loaded_raft(world *scene, int variant) {
    int count = 30 + variant % 5;
    cpSpaceSetGravity(scene->space, cpvzero);
    cpBody *raft = world_drop_box(scene, 100, 1, 0, -0.5);
    cpBodySetMass(raft, 100);
    cpBodySetMoment(raft, 1e5 * scene->unit * scene->unit);
    for (int i = 0; i < count; i++) {
        cpBody *ball = cpShapeGetBody(world_drop(scene, CIRCLE, 1, 2.5 * i - 40, 0.499));
        cpBodySetVelocity(ball, cpv(0, world_random(scene, -0.3, -0.2) * scene->unit));
    }
}

static void a_body_with_about_as_many_contacts_as_colours_acts_the_same(void **state) {
    (void)state;
    compare_variants(build_loaded_raft, 30, 5, 1e-4);
}

/* Joints are batched from eight on, and only if their batches are more than a third full. */
static void build_short_chains(world *scene, int variant) {
    const int chains[] = {1, 2, 3, 4, 9};
    int kind = variant % JOINT_KINDS, links = 2 + variant / JOINT_KINDS % 3;
    for (int chain = 0; chain < chains[variant / (3 * JOINT_KINDS)]; chain++) {
        cpBody *last = world_add_body(scene, cpBodyNewKinematic(), chain * 50, 0);
        for (int link = 1; link <= links; link++) {
            double mass = world_random(scene, 1, 5);
            cpBody *body = cpBodyNew(mass, mass * scene->unit * scene->unit);
            world_add_body(scene, body, chain * 50 + link * 2, 0);
            cpBodySetAngularVelocity(body, world_random(scene, -2, 2));
            world_add_joint(scene, kind, last, body);
            last = body;
        }
    }
}

static void any_number_of_joints_of_each_kind_act_the_same(void **state) {
    (void)state;
    /* A rotary limit undoes a tenth of its error in a step. After ten it can be exactly at the
     * limit, where rounding decides whether it still acts. */
    compare_variants(build_short_chains, 5 * 3 * JOINT_KINDS, 10, 1e-4);
}

/* A pivot is batched until its arm is about thirty times its body's size. */
static void build_pendulums(world *scene, int variant) {
    int count = 7 + variant % 2, doublings = variant / 2;
    double length = ldexp(0.1, doublings);
    cpBody *ceiling = cpSpaceGetStaticBody(scene->space);
    for (int i = 0; i < count; i++) {
        cpVect end = cpvmult(cpvforangle(world_random(scene, -2.5, -0.5)), length);
        cpBody *bob = cpBodyNew(1, cpMomentForCircle(1, 0, 0.05 * scene->unit, cpvzero));
        world_add_body(scene, bob, end.x, end.y);
        cpConstraint *joint = cpPivotJointNew2(ceiling, bob, cpvzero, cpvmult(end, -scene->unit));
        assert_true(
            amc_array_push(AMC_SCRATCH, &scene->joints, cpSpaceAddConstraint(scene->space, joint)));
    }
}

static void pendulums_of_any_length_swing_the_same(void **state) {
    (void)state;
    compare_variants(build_pendulums, 2 * 16, 20, 1e-3);
}

static cpShape *add_regular_polygon(world *scene, cpBody *body, int count, double radius) {
    cpVect corners[32];
    for (int i = 0; i < count; i++)
        corners[i] =
            cpvmult(cpvforangle(AMC_PI * ((2.0 * i + 1) / count - 0.5)), radius * scene->unit);
    return world_add_shape(scene, cpPolyShapeNewRaw(body, count, corners, 0));
}

/* Two polygons go to Chipmunk's search once their corners multiply to more than 400. */
static void build_stacked_polygons(world *scene, int variant) {
    int corners = 18 + 2 * (variant % 3);
    double apothem = 3 * cos(AMC_PI / corners);
    add_regular_polygon(scene, cpSpaceGetStaticBody(scene->space), corners, 3);
    cpBody *top = cpBodyNew(1, scene->unit * scene->unit);
    world_add_body(scene, top, world_random(scene, -0.1, 0.1), 2 * apothem + 0.05);
    add_regular_polygon(scene, top, corners, 3);
}

static void polygons_with_few_and_many_corners_rest_the_same(void **state) {
    (void)state;
    compare_variants(build_stacked_polygons, 12, 120, 1e-2);
}

typedef struct outline {
    int count;
    cpVect corners[6];
} outline;

/* Chipmunk takes these outlines as they are given, and does not make them into convex hulls. */
static const outline ODD_OUTLINES[] = {
    {5, {{-1, -1}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}}},
    {5, {{-1, -1}, {1, -1}, {1, -1}, {1, 1}, {-1, 1}}},
    {4, {{-1, -1}, {-1, 1}, {1, 1}, {1, -1}}},
    {3, {{-1, 1}, {1, 1}, {0, -1}}},
    {5, {{-1, -1}, {0, -1}, {1, -1}, {1, 1}, {-1, 1}}},
    {5, {{-1, -1}, {1, -1}, {1, 1}, {0, 0}, {-1, 1}}},
    {5, {{-1, 1}, {0.5, -1}, {0, 2}, {-0.5, -1}, {1, 1}}},
};

typedef struct reference {
    const cpShape *odd, *hull;
    int touches;
} reference;

static cpBool check_against_hull(cpArbiter *arbiter, cpSpace *space, void *context) {
    (void)space;
    reference *same = context;
    CP_ARBITER_GET_SHAPES(arbiter, a, b);
    cpContactPointSet want =
        a == same->odd ? cpShapesCollide(same->hull, b) : cpShapesCollide(a, same->hull);
    cpContactPointSet got = cpArbiterGetContactPointSet(arbiter);
    assert_int_equal(got.count, want.count);
    assert_near(cpvdist(got.normal, want.normal), 0, 1e-9);
    same->touches++;
    return cpFalse;
}

static void odd_polygons_touch_as_their_hulls_do_even_when_reshaped(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 4 * AMC_COUNT_OF(ODD_OUTLINES); seed++) {
        outline odd = ODD_OUTLINES[seed / 4];
        world scene = world_new(TUNED, seed, 1);
        cpSpaceSetGravity(scene.space, cpvzero);
        cpBody *body =
            world_add_body(&scene, seed % 2 ? cpBodyNewStatic() : cpBodyNewKinematic(), 0, 0);
        bool reshaped = seed / 2 % 2;
        cpShape *shape =
            world_add_shape(&scene, reshaped ? cpBoxShapeNew(body, 2, 2, 0)
                                             : cpPolyShapeNewRaw(body, odd.count, odd.corners, 0));
        world_step(&scene, 1);
        if (reshaped) cpPolyShapeSetVertsRaw(shape, odd.count, odd.corners);
        if (seed % 2) cpSpaceReindexShape(scene.space, shape);

        cpShape *hull = cpPolyShapeNew(body, odd.count, odd.corners, cpTransformIdentity, 0);
        cpShapeCacheBB(hull);
        reference same = {shape, hull};
        int expected = 0;
        cpCollisionHandler *handler = cpSpaceAddDefaultCollisionHandler(scene.space);
        handler->preSolveFunc = check_against_hull;
        handler->userData = &same;
        for (int i = 0; i < 60; i++) {
            cpVect at = cpvmult(cpvforangle(i), world_random(&scene, 0.9, 1.7));
            cpShapeSetFilter(world_drop(&scene, (shape_form)(i % 3), 0.8, at.x, at.y),
                             cpShapeFilterNew(1, CP_ALL_CATEGORIES, CP_ALL_CATEGORIES));
        }
        world_step(&scene, 1);
        for (size_t i = 1; i < scene.shapes.count; i++)
            expected += cpShapesCollide(scene.shapes.items[i], hull).count > 0;
        assert_true(expected > 10);
        assert_int_equal(same.touches, expected);
        cpShapeFree(hull);
        world_free(&scene);
    }
}

static void a_ball_rests_on_the_surface_of_a_rounded_polygon(void **state) {
    (void)state;
    for (int i = 0; i < 12; i++) {
        world scene = world_new(TUNED, 1, 1);
        double radius = 0.05 + 0.04 * i;
        /* Every other polygon has no height, and so goes to Chipmunk's search. */
        cpBB core = {-9, i % 2 ? -radius : -2, 9, -radius};
        world_add_shape(&scene, cpBoxShapeNew2(cpSpaceGetStaticBody(scene.space), core, radius));
        cpBody *ball = cpShapeGetBody(world_drop(&scene, CIRCLE, 1, 0, 1 + 0.2 * i));
        world_step(&scene, 240);
        assert_near(cpBodyGetPosition(ball).y, 0.495, 0.006);
        world_free(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_contacts_act_the_same),
        cmocka_unit_test(contacts_that_barely_fill_their_batches_act_the_same),
        cmocka_unit_test(a_body_with_about_as_many_contacts_as_colours_acts_the_same),
        cmocka_unit_test(any_number_of_joints_of_each_kind_act_the_same),
        cmocka_unit_test(pendulums_of_any_length_swing_the_same),
        cmocka_unit_test(polygons_with_few_and_many_corners_rest_the_same),
        cmocka_unit_test(odd_polygons_touch_as_their_hulls_do_even_when_reshaped),
        cmocka_unit_test(a_ball_rests_on_the_surface_of_a_rounded_polygon),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
