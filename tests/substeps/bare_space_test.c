/* Sub-steps on a space of the program's own, with all that Chipmunk lets it do. */
#include "stepper/world.h"

#include <chipmunk/chipmunk_structs.h>
#include <chipmunk/chipmunk_unsafe.h>

static void add_jointed_pair(world *scene, int variant) {
    cpBody *last = world_add_body(scene, cpBodyNewKinematic(), 0, 0);
    cpBodySetAngularVelocity(last, 0.5);
    for (int link = 1; link <= 2; link++) {
        cpBody *body = world_add_body(scene, cpBodyNew(link, 0.5), link * 1.9, 0);
        cpBodySetAngularVelocity(body, 0.5);
        cpConstraint *joint = world_add_joint(scene, variant % JOINT_KINDS, last, body);
        if (variant >= JOINT_KINDS) cpConstraintSetMaxForce(joint, 3);
        /* Both steps then close an error at one rate, and with a real velocity. */
        cpConstraintSetErrorBias(joint, 1e-4);
        last = body;
    }
}

static void each_joint_acts_as_in_chipmunk_with_a_far_shorter_step(void **state) {
    (void)state;
    enum { FINER = 16 };
    for (int variant = 0; variant < 2 * JOINT_KINDS; variant++) {
        world fine = world_new(STOCK, 1, 1), scene = world_new(SUBSTEPS, 1, 1);
        add_jointed_pair(&fine, variant);
        add_jointed_pair(&scene, variant);
        double impulses[2] = {0};
        for (int step = 0; step < 40 * FINER; step++) {
            cpSpaceStep(fine.space, DT / FINER);
            for (int i = 0; i < 2 && step >= 39 * FINER; i++)
                impulses[i] += cpConstraintGetImpulse(fine.joints.items[i]);
        }
        world_step(&scene, 40);
        for (size_t i = 0; i < 2; i++) {
            const cpBody *want = fine.bodies.items[i + 1], *got = scene.bodies.items[i + 1];
            assert_near(cpvdist(cpBodyGetPosition(got), cpBodyGetPosition(want)), 0, 0.05);
            assert_near(cpBodyGetAngle(got), cpBodyGetAngle(want), 0.05);
            double force = impulses[i] / DT;
            assert_near(cpConstraintGetImpulse(scene.joints.items[i]) / DT, force,
                        0.2 * fabs(force) + 0.6);
        }
        world_free(&fine);
        world_free(&scene);
    }
}

static world jointed_heap(double unit) {
    world scene = world_new(SUBSTEPS, 3, unit);
    world_add_heap(&scene, 8, 6);
    for (size_t i = 0; i < 20; i += 2)
        world_add_joint(&scene, (int)(i / 2), scene.bodies.items[i], scene.bodies.items[i + 1]);
    return scene;
}

/* Powers of two scale every number exactly. */
static void units_are_free(void **state) {
    (void)state;
    const double units[] = {1.0 / 256, 64};
    for (size_t n = 0; n < AMC_COUNT_OF(units); n++) {
        world usual = jointed_heap(1), scaled = jointed_heap(units[n]);
        world_step(&usual, 120);
        world_step(&scaled, 120);
        for (size_t i = 0; i < usual.bodies.count; i++) {
            cpVect want = cpvmult(cpBodyGetPosition(usual.bodies.items[i]), units[n]);
            assert_near(cpvdist(cpBodyGetPosition(scaled.bodies.items[i]), want), 0, 0);
        }
        world_free(&usual);
        world_free(&scaled);
    }
}

static void pull_to_origin(cpBody *body, cpVect gravity, double damping, double dt) {
    (void)gravity;
    cpVect at = cpBodyGetPosition(body);
    ++*(int *)cpBodyGetUserData(body);
    cpBodyUpdateVelocity(body, cpvmult(at, -1000 / pow(cpvlength(at), 3)), damping, dt);
}

static void a_velocity_function_runs_once_a_step_and_holds_an_orbit(void **state) {
    (void)state;
    world scene = world_new(SUBSTEPS, 1, 1);
    cpSpaceSetGravity(scene.space, cpvzero);
    world_add_shape(&scene, cpCircleShapeNew(cpSpaceGetStaticBody(scene.space), 5, cpvzero));
    cpBody *bodies[] = {cpShapeGetBody(world_drop(&scene, CIRCLE, 1, 10, 0)),
                        cpShapeGetBody(world_drop(&scene, CIRCLE, 1, -6, 0))};
    int calls[2] = {0};
    for (int i = 0; i < 2; i++) {
        cpBodySetUserData(bodies[i], &calls[i]);
        cpBodySetVelocityUpdateFunc(bodies[i], pull_to_origin);
    }
    cpBodySetVelocity(bodies[0], cpv(0, 10));
    world_step(&scene, 3600);
    assert_true(calls[0] == 3600 && calls[1] == 3600);
    assert_near(cpvlength(cpBodyGetPosition(bodies[0])), 10, 0.1);
    assert_near(cpvdist(cpBodyGetPosition(bodies[1]), cpv(-5.5, 0)), 0, 0.01);
    world_free(&scene);
}

static cpBool reject(cpArbiter *arbiter, cpSpace *space, void *data) {
    (void)arbiter, (void)space, (void)data;
    return cpFalse;
}

typedef enum edit { FILTER, SENSOR, HANDLER, JOINT, TELEPORT, CONVEYOR, RADIUS, EDITS } edit;

/* The contact of a body at rest is kept from step to step without a look at its shapes. */
static void a_change_to_a_resting_body_takes_effect_in_the_next_step(void **state) {
    (void)state;
    for (edit change = 0; change < EDITS; change++) {
        world scene = world_new(SUBSTEPS, 1, 1);
        cpShape *floor = world_add_wall(&scene, cpv(-9, -1), cpv(9, -1));
        cpShape *ball = world_drop(&scene, CIRCLE, 1, 0, 0.5);
        cpBody *body = cpShapeGetBody(ball);
        world_step(&scene, 40);
        if (change == FILTER) cpShapeSetFilter(floor, CP_SHAPE_FILTER_NONE);
        if (change == SENSOR) cpShapeSetSensor(ball, cpTrue);
        if (change == HANDLER) cpSpaceAddCollisionHandler(scene.space, 0, 0)->preSolveFunc = reject;
        if (change == JOINT)
            cpConstraintSetCollideBodies(world_add_joint(&scene, 6, body, cpShapeGetBody(floor)),
                                         cpFalse);
        if (change == TELEPORT) cpBodySetPosition(body, cpv(0, 0.6));
        if (change == CONVEYOR) cpShapeSetSurfaceVelocity(floor, cpv(5, 0));
        if (change == RADIUS) cpCircleShapeSetRadius(ball, 0.4);
        world_step(&scene, 1);
        if (change == CONVEYOR)
            assert_near(cpBodyGetVelocity(body).x, 0.7 * 0.7 * 10 * DT, 1e-3);
        else
            assert_near(cpBodyGetVelocity(body).y, -10 * DT, 1e-6);
        world_free(&scene);
    }
}

static void add_load(cpBody *body, cpArbiter *arbiter, void *sum) {
    (void)body;
    *(double *)sum += cpArbiterTotalImpulse(arbiter).y;
}

static void an_arbiter_has_the_impulse_of_the_whole_step(void **state) {
    (void)state;
    world scene = world_new(SUBSTEPS, 1, 1);
    world_add_bin(&scene, 9);
    for (int i = 0; i < 5; i++) world_drop_box(&scene, 1, 1, 4, 0.5 + i);
    for (int substeps = 2; substeps <= AMC_MAX_SUBSTEPS; substeps *= 2) {
        assert_true(amc_stepper_set_substeps(scene.stepper, substeps));
        world_step(&scene, 90);
        double load = 0;
        cpBodyEachArbiter(cpSpaceGetStaticBody(scene.space), add_load, &load);
        assert_near(load, -5 * 10 * DT, 0.01);
    }
    world_free(&scene);
}

static void a_tall_tower_stands_and_sleeps(void **state) {
    (void)state;
    enum { FLOORS = 20 };
    world scene = world_new(SUBSTEPS, 1, 1);
    cpSpaceSetSleepTimeThreshold(scene.space, 0.5);
    cpSpaceSetIdleSpeedThreshold(scene.space, 0.05);
    world_add_bin(&scene, 9);
    cpBody *top = NULL;
    for (int i = 0; i < FLOORS; i++)
        top = world_drop_box(&scene, 1, 1, 4 + world_random(&scene, -0.02, 0.02), 0.5 + 1.01 * i);
    world_step(&scene, 1200);
    assert_near(cpvdist(cpBodyGetPosition(top), cpv(4, FLOORS - 0.5)), 0, 0.3);
    assert_true(cpBodyIsSleeping(top));
    world_free(&scene);
}

static void a_pyramid_that_drops_into_place_stands_with_any_number_of_substeps(void **state) {
    (void)state;
    for (int substeps = 1; substeps <= AMC_MAX_SUBSTEPS; substeps *= 4) {
        world scene = world_new(SUBSTEPS, 1, 1);
        assert_true(amc_stepper_set_substeps(scene.stepper, substeps));
        if (substeps == 4) cpSpaceSetCollisionSlop(scene.space, 0);
        world_add_bin(&scene, 20);
        cpBody *top = NULL;
        for (int row = 0; row < 15; row++)
            for (int i = 0; i < 15 - row; i++)
                top = world_drop_box(&scene, 1, 1, 2 + 1.05 * (i + row / 2.0), 0.52 + 1.02 * row);
        world_step(&scene, 120);
        assert_near(cpvdist(cpBodyGetPosition(top), cpv(9.35, 14.5)), 0, 0.4);
        world_free(&scene);
    }
}

static void bodies_that_start_in_each_other_part_gently(void **state) {
    (void)state;
    world scene = world_new(SUBSTEPS, 1, 1);
    cpSpaceSetGravity(scene.space, cpvzero);
    for (int i = 0; i < 30; i++) world_drop_box(&scene, 1, 1, 0.003 * i, 0.01 * (i % 7));
    world_step(&scene, 600);
    for (size_t i = 0; i < 30; i++) {
        assert_near(cpvlength(cpBodyGetVelocity(scene.bodies.items[i])), 0, 5);
        for (size_t other = 0; other < i; other++)
            assert_true(cpvdist(cpBodyGetPosition(scene.bodies.items[i]),
                                cpBodyGetPosition(scene.bodies.items[other])) > 0.98);
    }
    world_free(&scene);
}

static void bodies_that_are_put_within_the_slop_of_each_other_stay_put(void **state) {
    (void)state;
    world scene = world_new(SUBSTEPS, 1, 1);
    cpSpaceSetGravity(scene.space, cpvzero);
    for (int i = 0; i < 20; i++) world_drop(&scene, i % 2 ? BOX : CIRCLE, 1, 0.992 * i, 0);
    world_step(&scene, 600);
    assert_near(cpBodyGetPosition(scene.bodies.items[0]).x, 0, 1e-6);
    world_free(&scene);
}

static void wake_user_data(cpConstraint *joint, cpSpace *space) {
    (void)space;
    cpBodyActivate(cpConstraintGetUserData(joint));
}

static void a_callback_may_wake_a_body_in_the_middle_of_a_step(void **state) {
    (void)state;
    world scene = world_new(SUBSTEPS, 1, 1);
    world_add_bin(&scene, 9);
    cpBody *sleeper = world_drop_box(&scene, 1, 1, 4, 0.5);
    cpBody *wheel = world_add_body(&scene, cpBodyNew(1, 1), 0, 50);
    cpConstraint *motor = world_add_joint(&scene, 9, cpSpaceGetStaticBody(scene.space), wheel);
    cpConstraintSetUserData(motor, sleeper);
    cpConstraintSetPreSolveFunc(motor, wake_user_data);
    /* It falls asleep in the very step in which the callback wakes it, with a force pending. */
    cpSpaceSetSleepTimeThreshold(scene.space, DT / 2);
    for (int i = 0; i < 60; i++) {
        sleeper->f = cpv(1e-3, 0);
        world_step(&scene, 1);
        assert_null(sleeper->sleeping.next);
    }
    assert_near(cpBodyGetPosition(sleeper).y, 0.5, 0.01);
    world_free(&scene);
}

/* A joint of a class that amc does not know: it is a motor, under another class. */
static void a_joint_of_the_programs_own_class_works(void **state) {
    (void)state;
    world scene = world_new(SUBSTEPS, 1, 1);
    cpBody *wheel = world_add_body(&scene, cpBodyNew(1, 1), 0, 0);
    cpConstraint *motor = world_add_joint(&scene, 9, cpSpaceGetStaticBody(scene.space), wheel);
    const cpConstraintClass own = *motor->klass;
    motor->klass = &own;
    world_step(&scene, 60);
    assert_near(cpBodyGetAngle(wheel), -2, 0.01);
    world_free(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_joint_acts_as_in_chipmunk_with_a_far_shorter_step),
        cmocka_unit_test(units_are_free),
        cmocka_unit_test(a_velocity_function_runs_once_a_step_and_holds_an_orbit),
        cmocka_unit_test(a_change_to_a_resting_body_takes_effect_in_the_next_step),
        cmocka_unit_test(an_arbiter_has_the_impulse_of_the_whole_step),
        cmocka_unit_test(a_tall_tower_stands_and_sleeps),
        cmocka_unit_test(a_pyramid_that_drops_into_place_stands_with_any_number_of_substeps),
        cmocka_unit_test(bodies_that_start_in_each_other_part_gently),
        cmocka_unit_test(bodies_that_are_put_within_the_slop_of_each_other_stay_put),
        cmocka_unit_test(a_callback_may_wake_a_body_in_the_middle_of_a_step),
        cmocka_unit_test(a_joint_of_the_programs_own_class_works),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
