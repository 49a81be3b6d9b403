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

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_box_walks_along_a_row_of_one_way_tiles_at_any_speed),
        app_test(a_box_still_jumps_up_through_a_row_and_lands_on_it),
        app_test(a_low_step_is_no_seam),
        app_test(a_hook_may_wake_sleepers_whether_it_touches_them_or_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
