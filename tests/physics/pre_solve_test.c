/* What users do in `pre_solve` that Chipmunk alone would not survive, or would get wrong. */
#include "rig.h"

static bool hold_from_above(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick;
    return cpArbiterGetNormal(arbiter).y > 0.7 || cpArbiterIgnore(arbiter);
}

static void add_one_way_row(amc_shape tile, double y) {
    for (int i = 0; i < 30; i++) {
        rig_add_control(rig_add(i, y, (amc_body_desc){AMC_BODY_STATIC, tile}),
                        (amc_control_desc){.pre_solve = hold_from_above});
    }
}

static void walk(amc_tick *tick) {
    cpBody *body = amc_tick_body(tick);
    cpBodySetVelocity(body, cpv(*(double *)amc_tick_local(tick), cpBodyGetVelocity(body).y));
}

static amc_body add_walker(double x, double y, double speed) {
    amc_body walker =
        rig_add(x, y, (amc_body_desc){.shape = amc_box(0.8, 1.5), .fixed_rotation = true});
    rig_add_control(walker, (amc_control_desc){.refresh = walk, .local = {&speed, sizeof speed}});
    return walker;
}

static void a_box_walks_along_a_row_of_one_way_tiles_at_any_speed(void **state) {
    (void)state;
    for (int i = 0; i < 60; i++) {
        rig_open((amc_physics_desc){.gravity = {0, -35}});
        if (i % 3 == 0) add_one_way_row(amc_box(1, 1), -0.5);
        if (i % 3 == 1) add_one_way_row(amc_box(1, 0.5), -0.25);
        if (i % 3 == 2) add_one_way_row(amc_segment(amc_v2(-0.5, 0), amc_v2(0.5, 0), 0), 0);
        /* It lands while walking, and so meets some seams while it is still deep in the row. */
        double speed = (2 + 0.13 * i) * (i % 2 ? 1 : -1);
        amc_body walker = add_walker(15, 1 + 0.1 * (i % 7), speed);
        run_frames((int)(60 * 12 / fabs(speed)));
        double seconds = (double)amc_app_status().ticks / 60;
        assert_vec2(amc_body_position(walker), 15 + speed * seconds, 0.74, 0.011);
        assert_int_equal(amc_close(), 0);
    }
}

static void a_box_still_jumps_up_through_a_row_and_lands_on_it(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.gravity = {0, -35}});
    add_one_way_row(amc_box(1, 0.5), -0.25);
    amc_body jumper = add_walker(4.5, -2, 1);
    amc_body_set_velocity_y(jumper, 17);
    run_frames(120);
    assert_near(amc_body_position(jumper).y, 0.74, 0.011);
}

static bool accept(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick, (void)arbiter;
    return true;
}

static void a_low_step_is_no_seam(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.gravity = {0, -10}});
    rig_add_floor();
    rig_add(5, -0.4, (amc_body_desc){AMC_BODY_STATIC, amc_box(1, 1)});
    amc_body slider = rig_add(
        0, 0.5,
        (amc_body_desc){.shape = amc_box(1, 1), .velocity = {2, 0}, .fixed_rotation = true});
    rig_add_control(slider, (amc_control_desc){.pre_solve = accept});
    run_frames(240);
    assert_vec2(amc_body_position(slider), 4, 0.5, 0.05);
}

static bool shove(amc_tick *tick, cpArbiter *arbiter) {
    CP_ARBITER_GET_BODIES(arbiter, own, other);
    const amc_body *distant = amc_tick_local(tick);
    if (cpBodyIsSleeping(other)) {
        cpBodyApplyImpulseAtLocalPoint(other, cpv(0, 0.1), cpvzero);
        cpBodySetVelocity(amc_tick_find_body(tick, *distant), cpv(0, 5));
    }
    return true;
}

static void a_hook_may_wake_sleepers_whether_it_touches_them_or_not(void **state) {
    (void)state;
    for (int sensor = 0; sensor < 2; sensor++) {
        rig_open((amc_physics_desc){.gravity = {0, -10}, .sleep_after = 0.2});
        rig_add_floor();
        rig_add_crate(0, 0.5);
        rig_add_crate(9, 0.5);
        amc_body struck = rig_add_crate(0, 1.5), distant = rig_add_crate(9, 1.5);
        rig_await_sleep(struck);
        rig_await_sleep(distant);

        amc_body_desc ball = {.shape = amc_circle(0.3), .mass = 0.1};
        ball.shape.sensor = sensor;
        rig_add_control(
            rig_add(0, 2.32, ball),
            (amc_control_desc){.pre_solve = shove, .local = {&distant, sizeof distant}});
        run_frames(15);
        assert_false(amc_body_is_sleeping(struck));
        assert_true(amc_body_position(distant).y > 1.8);
        rig_await_sleep(distant);
        assert_vec2(amc_body_position(distant), 9, 1.5, 0.05);
        assert_int_equal(amc_close(), 0);
    }
}

static void add_own_ball(amc_tick *tick) {
    cpSpace *space = amc_tick_space(tick);
    cpBody *body = cpSpaceAddBody(space, cpBodyNew(1, 1));
    cpSpaceAddShape(space, cpCircleShapeNew(body, 0.5, cpvzero));
}

static void free_own_ball(cpSpace *space, void *shape, void *unused) {
    (void)unused;
    cpBody *body = cpShapeGetBody(shape);
    cpSpaceRemoveShape(space, shape);
    cpSpaceRemoveBody(space, body);
    cpShapeFree(shape);
    cpBodyFree(body);
    journal("freed");
}

static bool wake_and_free(amc_tick *tick, cpArbiter *arbiter) {
    CP_ARBITER_GET_SHAPES(arbiter, own, other);
    assert_true(cpBodyIsSleeping(cpShapeGetBody(other)));
    cpBodyActivate(cpShapeGetBody(other));
    cpSpaceAddPostStepCallback(amc_tick_space(tick), free_own_ball, other, NULL);
    return false;
}

static void a_hook_may_wake_its_own_sleeper_and_free_it_after_the_step(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.sleep_after = 0.1, .sleep_speed = 0.1});
    rig_add_control(rig_add(-5, 0, (amc_body_desc){.shape = amc_circle(0.5), .velocity = {8, 0}}),
                    (amc_control_desc){.attach = add_own_ball, .pre_solve = wake_and_free});
    run_frames(60);
    assert_journal("freed");
}

static bool move_distant_sleeper(amc_tick *tick, cpArbiter *arbiter) {
    (void)arbiter;
    cpShape *found =
        cpSpacePointQueryNearest(amc_tick_space(tick), cpv(0, 9), 1, CP_SHAPE_FILTER_ALL, NULL);
    if (found && amc_tick_number(tick) == 30) cpBodySetPosition(cpShapeGetBody(found), cpv(5, 9));
    return false;
}

static void a_sleeper_that_is_moved_and_sleeps_again_in_one_step_is_seen_to_move(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.sleep_after = 0.01, .sleep_speed = 0.1});
    amc_body sleeper = rig_add_ball(0, 9);
    rig_add_control(rig_add_floor(), (amc_control_desc){.pre_solve = move_distant_sleeper});
    rig_add(0, 0, (amc_body_desc){.shape = amc_circle(0.5), .velocity = {1, 0}});
    run_frames(40);
    assert_vec2(amc_body_position(sleeper), 5, 9, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_box_walks_along_a_row_of_one_way_tiles_at_any_speed),
        app_test(a_box_still_jumps_up_through_a_row_and_lands_on_it),
        app_test(a_low_step_is_no_seam),
        app_test(a_hook_may_wake_sleepers_whether_it_touches_them_or_not),
        app_test(a_hook_may_wake_its_own_sleeper_and_free_it_after_the_step),
        app_test(a_sleeper_that_is_moved_and_sleeps_again_in_one_step_is_seen_to_move),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
