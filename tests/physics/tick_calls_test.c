/* The checked calls of physics-thread hooks, and shape casts. query_property_test.c compares the
 * two threads' queries. */
#include "rig.h"

static amc_body subject, other;
static amc_joint joint;
static int runs;

/* Runs a hook of the subject's once, and then until the main thread has seen that tick. */
static void run_once(void (*hook)(amc_tick *tick)) {
    runs = 0;
    rig_add_control(subject, (amc_control_desc){.attach = hook});
    run_frames(ROUND_TRIP);
    assert_int_equal(runs, 1);
}

static void read_and_push(amc_tick *tick) {
    amc_body self = amc_tick_own_body(tick);
    assert_int_equal(self.id, subject.id);
    assert_vec2(amc_tick_position(tick, self), 1, 2, 0);
    assert_near(amc_tick_mass(tick, self) + amc_tick_angle(tick, self), 2, 0);
    assert_true(amc_tick_set_velocity(tick, self, amc_v2(1, 0)));
    assert_true(amc_tick_apply_impulse(tick, self, amc_v2(4, 2)));
    assert_vec2(amc_tick_velocity(tick, self), 3, 1, 1e-12);
    assert_true(amc_tick_set_angular_velocity(tick, self, 1));
    assert_true(amc_tick_apply_impulse_at(tick, self, amc_v2(0, 2), amc_v2(2, 2)));
    assert_near(amc_tick_angular_velocity(tick, self), 3, 1e-12);
    assert_true(amc_tick_apply_force(tick, self, amc_v2(120, 0)) &&
                amc_tick_apply_torque(tick, self, 60));
    runs++;
}

static void a_hook_reads_and_pushes_a_body_and_a_force_lasts_one_step(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    subject = rig_add(1, 2, (amc_body_desc){.shape = amc_circle(1), .mass = 2});
    run_once(read_and_push);
    run_frames(10);
    assert_vec2(amc_body_velocity(subject), 4, 2, 1e-6);
    assert_near(amc_body_angular_velocity(subject), 4, 1e-6);
}

static void float_away(amc_tick *tick) {
    runs += amc_tick_set_gravity_scale(tick, subject, -1) && amc_tick_set_drag(tick, subject, 10);
}

static void a_hook_sets_gravity_and_drag(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.gravity = {0, -10}});
    subject = rig_add_ball(0, 0);
    run_once(float_away);
    run_frames(120);
    assert_near(amc_body_velocity(subject).y, 1, 0.1);
}

static amc_tick *kept_tick;

static void try_bad_calls(amc_tick *tick) {
    amc_vec2 nowhere = {nan(""), 0};
    assert_refused(amc_tick_set_velocity(tick, subject, nowhere), "velocity is (");
    assert_refused(amc_tick_apply_impulse(tick, subject, amc_v2(1e30, 0)), "impulse is (");
    assert_refused(amc_tick_apply_force(tick, subject, nowhere), "force is (");
    assert_refused(amc_tick_set_velocity(tick, other, amc_v2(1, 0)), "the body is static");
    assert_refused(amc_tick_apply_torque(tick, other, 1), "must be dynamic");
    assert_refused(amc_tick_mover(tick, subject).on_ground, "must be a mover");
    assert_refused(amc_tick_mass(tick, (amc_body){0}) > 0, "the body is null");
    assert_refused(amc_tick_mass(tick, (amc_body){joint.id}) > 0, "not in the space");
    assert_refused(amc_tick_joint_set_rate(tick, joint, 1), "has no rate");
    assert_refused(amc_tick_joint_force(tick, (amc_joint){subject.id}) > 0, "not in the space");
    assert_refused(amc_tick_query_ray(tick, nowhere, amc_v2(0, 0), NULL).body.id, "from is (");
    assert_false(amc_tick_body_is_alive(tick, (amc_body){joint.id}));
    kept_tick = tick;
    runs++;
}

static void bad_arguments_and_a_kept_tick_are_refused(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    subject = rig_add_ball(0, 5);
    other = rig_add_floor();
    joint = amc_joint_add(&(amc_joint_desc){AMC_JOINT_PIN, subject});
    run_once(try_bad_calls);
    assert_refused(amc_tick_set_velocity(kept_tick, subject, amc_v2(0, 0)), "only inside");
    assert_refused(amc_tick_query_point(kept_tick, amc_v2(0, 5), NULL, NULL, 0), "only inside");
}

static void push_past_the_limit(amc_tick *tick) {
    for (int i = 0; i < 10; i++) amc_tick_apply_impulse(tick, subject, amc_v2(AMC_MAX_SPEED, 0));
    runs += fabs(amc_tick_velocity(tick, subject).x) <= 2 * AMC_MAX_SPEED;
}

static void pushes_that_add_up_past_the_limit_stop_the_body(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    subject = rig_add_ball(0, 0);
    run_once(push_past_the_limit);
    assert_contains(log_last_remark(), "diverged");
}

static bool push_and_look_in_the_step(amc_tick *tick, cpArbiter *arbiter) {
    (void)arbiter;
    assert_true(amc_tick_apply_impulse(tick, other, amc_v2(0, runs ? 0 : 5)));
    assert_true(amc_tick_query_nearest(tick, amc_v2(20, 5), 9, NULL).body.id);
    assert_refused(amc_tick_set_shape_enabled(tick, subject, 0, false), "do it in `refresh`");
    runs++;
    return true;
}

static void pre_solve_can_query_and_wake_but_not_change_shapes(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.gravity = {0, -10}, .sleep_after = 0.1});
    rig_add_floor();
    rig_await_sleep(other = rig_add_ball(20, 0.5));
    runs = 0;
    rig_add_control(subject = rig_add_ball(0, 0.5),
                    (amc_control_desc){.pre_solve = push_and_look_in_the_step});
    run_frames(20);
    assert_true(runs > 0 && amc_body_position(other).y > 1);
}

static double measured;

static void measure(amc_tick *tick) {
    measured = amc_tick_joint_is_alive(tick, joint) ? amc_tick_joint_force(tick, joint) : -1;
}

static void lengthen(amc_tick *tick) {
    runs += amc_tick_joint_set_target(tick, joint, 3);
}

static void a_hook_reads_the_force_of_a_joint_and_sets_its_length(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.gravity = {0, -10}});
    subject = rig_add(0, -2, (amc_body_desc){.shape = amc_circle(1), .mass = 3});
    joint = amc_joint_add(&(amc_joint_desc){AMC_JOINT_PIN, subject});
    rig_add_control(subject, (amc_control_desc){.refresh = measure});
    run_once(lengthen);
    run_frames(120);
    assert_near(measured, 30, 0.01);
    assert_near(amc_body_position(subject).y, -3, 0.01);
    amc_joint_remove(joint);
    run_frames(ROUND_TRIP);
    assert_near(measured, -1, 0);
}

static void drive(amc_tick *tick) {
    runs += amc_tick_joint_set_rate(tick, joint, 6) && amc_tick_joint_set_max_force(tick, joint, 1);
}

static void a_hook_drives_a_motor_with_a_limited_torque(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    subject = rig_add(0, 0, (amc_body_desc){.shape = amc_circle(1), .mass = 1});
    joint = amc_joint_add(&(amc_joint_desc){AMC_JOINT_MOTOR, .b = subject});
    rig_add_control(subject, (amc_control_desc){.refresh = measure});
    run_once(drive);
    run_frames(59);
    assert_near(amc_body_angular_velocity(subject), 2, 1e-3);
    assert_near(measured, 1, 1e-3);
    run_frames(180);
    assert_near(amc_body_angular_velocity(subject), 6, 1e-3);
}

static void a_cast_gives_the_distance_point_and_normal(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body ball = rig_add_ball(5, 0.6), floor = rig_add_floor();
    amc_query_filter above = {.skip_body = floor};
    amc_hit hit = amc_query_cast(amc_circle(0.5), 0, amc_v2(0, 0), amc_v2(9, 0), &above);
    assert_int_equal(hit.body.id, ball.id);
    assert_near(hit.distance, 4.2, 1e-12);
    assert_vec2(hit.normal, -0.8, -0.6, 1e-12);
    assert_vec2(hit.point, 4.6, 0.3, 1e-12);

    hit = amc_query_cast(amc_box(2, 2), AMC_PI / 4, amc_v2(-3, 5), amc_v2(-3, 0), NULL);
    assert_near(hit.distance, 5 - sqrt(2), 1e-12);
    assert_vec2(hit.point, -3, 0, 1e-12);
    assert_vec2(hit.local_point, -3, 0.5, 1e-12);
    assert_false(amc_query_cast(amc_box(2, 2), 0, amc_v2(-3, 5), amc_v2(-3, 1.001), NULL).body.id);
    assert_refused(amc_query_cast(amc_box(0, 1), 0, amc_v2(0, 0), amc_v2(1, 0), NULL).body.id,
                   "shape.size.x is 0");
}

static void a_cast_slides_along_the_tiles_that_it_rests_on(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    for (int x = 0; x < 9; x++) rig_add(x, -0.5, (amc_body_desc){AMC_BODY_STATIC, amc_box(1, 1)});
    amc_body wall = rig_add(8, 0.5, (amc_body_desc){AMC_BODY_STATIC, amc_box(1, 1)});
    amc_shape shapes[] = {amc_box(1, 1), amc_circle(0.5)};
    for (size_t i = 0; i < 2; i++) {
        amc_vec2 sunk = {0, 0.495}, deep = {0, 0.4};
        amc_hit hit = amc_query_cast(shapes[i], 0, sunk, amc_v2(20, sunk.y), NULL);
        assert_int_equal(hit.body.id, wall.id);
        assert_near(hit.distance, 7, 1e-12);
        hit = amc_query_cast(shapes[i], 0, sunk, amc_v2(0, -1), NULL);
        assert_vec2(hit.normal, 0, 1, 1e-12);
        assert_near(hit.distance, 0, 0);
        assert_false(amc_query_cast(shapes[i], 0, sunk, sunk, NULL).body.id);
        assert_true(amc_query_cast(shapes[i], 0, deep, deep, NULL).body.id);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_hook_reads_and_pushes_a_body_and_a_force_lasts_one_step),
        app_test(a_hook_sets_gravity_and_drag),
        app_test(bad_arguments_and_a_kept_tick_are_refused),
        app_test(pushes_that_add_up_past_the_limit_stop_the_body),
        app_test(pre_solve_can_query_and_wake_but_not_change_shapes),
        app_test(a_hook_reads_the_force_of_a_joint_and_sets_its_length),
        app_test(a_hook_drives_a_motor_with_a_limited_torque),
        app_test(a_cast_gives_the_distance_point_and_normal),
        app_test(a_cast_slides_along_the_tiles_that_it_rests_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
