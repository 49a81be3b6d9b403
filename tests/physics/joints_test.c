#include "rig.h"

/* Drag brings each rig to rest, where the joint's rule can be read off. */
static amc_body open_with_ball(double x, double y) {
    rig_open((amc_physics_desc){.gravity = {0, -10}, .drag = 3});
    return rig_add_ball(x, y);
}

static amc_joint join(amc_joint_desc desc) {
    amc_joint joint = amc_joint_add(&desc);
    assert_true(joint.id);
    return joint;
}

static amc_body open_with_wheel(void) {
    amc_body wheel = open_with_ball(0, 0);
    join((amc_joint_desc){AMC_JOINT_PIVOT, .b = wheel});
    return wheel;
}

#define assert_settles_at(body, x, y) \
    (run_frames(480), assert_vec2(amc_body_position(body), x, y, 0.01))
#define assert_turns_to(body, angle) \
    (run_frames(480), assert_near(amc_body_angle(body), angle, 0.01))

static void a_pivot_holds_its_anchors_together(void **state) {
    (void)state;
    amc_body ball = open_with_ball(1, 0);
    amc_joint pivot = join((amc_joint_desc){AMC_JOINT_PIVOT, .b = ball, .anchor_b = {-1, 0}});
    assert_settles_at(ball, 0, -1);
    amc_joint_set_anchors(pivot, amc_v2(4, 4), amc_v2(0, 0));
    assert_settles_at(ball, 4, 4);
    amc_joint_set_max_force(pivot, 0);
    run_frames(60);
    assert_true(amc_body_position(ball).y < 3);
    amc_joint_set_max_force(pivot, HUGE_VAL);
    assert_settles_at(ball, 4, 4);
}

static void a_pin_keeps_its_length(void **state) {
    (void)state;
    amc_body ball = open_with_ball(0.6, -0.8);
    amc_joint pin = join((amc_joint_desc){AMC_JOINT_PIN, .b = ball});
    assert_settles_at(ball, 0, -1);
    amc_joint_set_target(pin, 2);
    assert_settles_at(ball, 0, -2);
    amc_joint_set_anchors(pin, amc_v2(0, 1), amc_v2(0, 0));
    assert_settles_at(ball, 0, -1);
}

static void a_slide_stays_within_its_range(void **state) {
    (void)state;
    amc_body ball = open_with_ball(0, -2);
    join((amc_joint_desc){AMC_JOINT_SLIDE, .b = ball, .min = 1, .max = 3});
    assert_settles_at(ball, 0, -3);
    amc_physics_set_gravity(amc_v2(0, 10));
    assert_settles_at(ball, 0, -1);
}

static void a_groove_guides_to_its_end(void **state) {
    (void)state;
    amc_body ball = open_with_ball(0, 0);
    join((amc_joint_desc){AMC_JOINT_GROOVE, .b = ball, .groove_end = {3, -2}});
    assert_settles_at(ball, 3, -2);
}

static void a_spring_stretches_by_hookes_law(void **state) {
    (void)state;
    amc_body ball = open_with_ball(0, -2);
    amc_joint spring = join((amc_joint_desc){AMC_JOINT_SPRING, .b = ball, .stiffness = 50});
    /* Without sub-steps, drag takes its share of the spring's impulse, and none of gravity's. */
    double stretch = 10.0 / 50 * (chosen_substeps() ? 1 : exp(3.0 / 60));
    assert_settles_at(ball, 0, -2 - stretch);
    amc_joint_set_target(spring, 1);
    assert_settles_at(ball, 0, -1 - stretch);
    amc_joint_set_max_force(spring, 5);
    run_frames(240);
    assert_true(amc_body_position(ball).y < -5);
}

static void a_rotary_spring_turns_b_to_its_angle(void **state) {
    (void)state;
    amc_body wheel = open_with_wheel();
    amc_joint spring = join((amc_joint_desc){AMC_JOINT_ROTARY_SPRING, .b = wheel, .angle = 1,
                                             .stiffness = 5, .damping = 1});
    assert_turns_to(wheel, 1);
    amc_joint_set_target(spring, -2);
    amc_joint_set_max_force(spring, 3);
    assert_turns_to(wheel, -2);
}

static void a_rotary_limit_stops_at_both_ends(void **state) {
    (void)state;
    amc_body wheel = open_with_wheel();
    join((amc_joint_desc){AMC_JOINT_ROTARY_LIMIT, .b = wheel, .min = -0.5, .max = 2});
    amc_body_set_torque(wheel, 0.2);
    assert_turns_to(wheel, 2);
    amc_body_set_torque(wheel, -0.2);
    assert_turns_to(wheel, -0.5);
}

static void a_ratchet_falls_back_to_its_last_click(void **state) {
    (void)state;
    amc_body wheel = open_with_wheel();
    join((amc_joint_desc){AMC_JOINT_RATCHET, .b = wheel, .ratchet = 1, .angle = 0.25});
    amc_body_set_angular_velocity(wheel, 8);
    run_frames(240);
    assert_near(amc_body_angle(wheel), 2.7, 0.2);
    amc_body_set_torque(wheel, -0.2);
    assert_turns_to(wheel, 2.25);
}

static void a_motor_drives_a_gear(void **state) {
    (void)state;
    amc_body driver = open_with_wheel(), driven = rig_add_ball(5, 0);
    amc_joint motor = join((amc_joint_desc){AMC_JOINT_MOTOR, .b = driver, .rate = 3});
    amc_joint gear = join((amc_joint_desc){AMC_JOINT_GEAR, driver, driven, .ratio = -2});
    run_frames(60);
    assert_near(amc_body_angular_velocity(driver), 3, 0.01);
    assert_near(amc_body_angular_velocity(driven), -1.5, 0.01);

    amc_joint_set_rate(motor, 0);
    amc_joint_set_target(gear, 1);
    run_frames(240);
    assert_near(amc_body_angular_velocity(driver), 0, 0.01);
    assert_near(amc_body_angle(driven) * -2, amc_body_angle(driver) + 1, 0.01);
    assert_refused(amc_joint_set_rate(gear, 1), "has no rate");
    assert_refused(amc_joint_set_target(motor, 1), "has no target");
}

static void joined_bodies_collide_only_on_request(void **state) {
    (void)state;
    for (int collide = 0; collide < 2; collide++) {
        rig_open((amc_physics_desc){0});
        amc_body a = rig_add_ball(0, 0), b = rig_add_ball(0.5, 0);
        join((amc_joint_desc){AMC_JOINT_SLIDE, a, b, .max = 5, .collide = collide});
        run_frames(120);
        assert_near(amc_body_position(b).x - amc_body_position(a).x, collide ? 1 : 0.5, 0.02);
        assert_int_equal(amc_close(), 0);
    }
}

static void count_break(amc_joint self, void *count) {
    assert_true(amc_joint_is_alive(self));
    ++*(int *)count;
}

static void a_joint_breaks_once_past_its_force(void **state) {
    (void)state;
    amc_body ball = open_with_ball(0, -1);
    int breaks = 0;
    amc_joint rope = join((amc_joint_desc){AMC_JOINT_PIN, .b = ball, .break_force = 15,
                                           .broken = count_break, .user = &breaks});
    amc_body_set_force(ball, amc_v2(0, -4.9));
    assert_settles_at(ball, 0, -1);
    assert_int_equal(breaks, 0);

    amc_body_set_force(ball, amc_v2(0, -5.1));
    for (int frame = 0; frame < 60; frame++) {
        /* Some of these commands are applied after the joint has broken. */
        if (amc_joint_is_alive(rope)) assert_true(amc_joint_set_target(rope, 1));
        run_frames(1);
    }
    assert_int_equal(breaks, 1);
    assert_false(amc_joint_is_alive(rope));
    assert_true(amc_body_position(ball).y < -3);
}

static void a_joint_goes_with_either_body_even_asleep(void **state) {
    (void)state;
    for (int end = 0; end < 2; end++) {
        rig_open((amc_physics_desc){.gravity = {0, -10}, .sleep_after = 0.1});
        amc_body hook = rig_add(0, 0, (amc_body_desc){AMC_BODY_STATIC}), ball = rig_add_ball(0, -1);
        amc_joint joint =
            join((amc_joint_desc){AMC_JOINT_PIN, end ? ball : hook, end ? hook : ball});
        rig_await_sleep(ball);
        amc_controlee_remove(amc_body_owner(hook));
        assert_false(amc_joint_is_alive(joint));
        run_frames(60);
        assert_true(amc_body_position(ball).y < -3);
        assert_int_equal(amc_close(), 0);
    }
}

static void a_sleeper_follows_the_static_body_that_it_hangs_from(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.gravity = {0, -10}, .sleep_after = 1});
    amc_body hook = rig_add(0, 0, (amc_body_desc){AMC_BODY_STATIC}), ball = rig_add_ball(0, -1);
    join((amc_joint_desc){AMC_JOINT_PIN, hook, ball});
    rig_await_sleep(ball);
    amc_controlee_set_position(amc_body_owner(hook), amc_v2(0, 0.1));
    assert_settles_at(ball, 0, -0.9);
    rig_await_sleep(ball);
    amc_body_set_type(hook, AMC_BODY_DYNAMIC);
    run_frames(60);
    assert_true(amc_body_position(ball).y < -3);
    assert_near(amc_body_position(hook).y - amc_body_position(ball).y, 1, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_pivot_holds_its_anchors_together),
        app_test(a_pin_keeps_its_length),
        app_test(a_slide_stays_within_its_range),
        app_test(a_groove_guides_to_its_end),
        app_test(a_spring_stretches_by_hookes_law),
        app_test(a_rotary_spring_turns_b_to_its_angle),
        app_test(a_rotary_limit_stops_at_both_ends),
        app_test(a_ratchet_falls_back_to_its_last_click),
        app_test(a_motor_drives_a_gear),
        app_test(joined_bodies_collide_only_on_request),
        app_test(a_joint_breaks_once_past_its_force),
        app_test(a_joint_goes_with_either_body_even_asleep),
        app_test(a_sleeper_follows_the_static_body_that_it_hangs_from),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
