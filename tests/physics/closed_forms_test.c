/* The simulation against textbook results. */
#include "rig.h"

static const double DT = 1.0 / 60;

static double ticks_seen(void) {
    return (double)amc_app_status().ticks;
}

static void a_body_falls_freely(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.gravity = {0, -10}});
    amc_body ball = rig_add(0, 100, (amc_body_desc){.shape = amc_circle(0.5), .velocity = {3, 0}});
    run_frames(120);

    /* A tick moves a body by the velocity that it starts with, and a sub-step by that it ends with.
     */
    double t = ticks_seen() * DT, lead = chosen_substeps() ? DT / chosen_substeps() : -DT;
    assert_true(t > 1.9);
    assert_vec2(amc_body_velocity(ball), 3, -10 * t, 1e-9);
    assert_vec2(amc_body_position(ball), 3 * t, 100 - 10 * t * (t + lead) / 2, 1e-9);
    assert_vec2(amc_controlee_position(amc_body_owner(ball)), amc_body_position(ball).x,
                amc_body_position(ball).y, 0);
}

static void drag_decays_velocity_exponentially(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.drag = 0.7});
    amc_body ball = rig_add(0, 0, (amc_body_desc){.shape = amc_circle(1), .velocity = {5, 0}});
    run_frames(90);
    assert_near(amc_body_velocity(ball).x, 5 * exp(-0.7 * ticks_seen() * DT), 1e-9);
}

static void a_pendulum_has_its_period(void **state) {
    (void)state;
    const double length = 2, swing = 0.05;
    rig_open((amc_physics_desc){.gravity = {0, -10}});
    amc_body bob = rig_add_ball(length * sin(swing), -length * cos(swing));
    amc_joint_add(&(amc_joint_desc){AMC_JOINT_PIN, .b = bob});

    double crossings[5], before = amc_body_position(bob).x;
    for (size_t count = 0; count < 5;) {
        run_frames(1);
        assert_true(ticks_seen() < 2000);
        double x = amc_body_position(bob).x;
        if (before > 0 && x <= 0) crossings[count++] = (ticks_seen() + x / (before - x)) * DT;
        before = x;
    }
    double period = 2 * AMC_PI * sqrt(length / 10);
    assert_near((crossings[4] - crossings[0]) / 4, period, period * 0.002);
}

static void an_elastic_hit_keeps_momentum_and_energy(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body_desc ball = {.shape = amc_circle(0.5), .material.elasticity = 1, .mass = 1};
    ball.velocity = amc_v2(4, 0);
    amc_body light = rig_add(0, 0, ball);
    ball.velocity = amc_v2(-1, 0);
    ball.mass = 3;
    amc_body heavy = rig_add(3, 0, ball);
    const contact_log *heard = rig_listen(light);
    run_frames(60);

    assert_vec2(amc_body_velocity(light), -3.5, 0, 1e-5);
    assert_vec2(amc_body_velocity(heavy), 1.5, 0, 1e-5);
    assert_near(heard->last_begin.impulse, 7.5, 1e-5);
}

static double speed_on_slope(double friction) {
    const double slope = 0.5;
    rig_open((amc_physics_desc){.gravity = {0, -10}});
    amc_controlee_desc tilted = {.angle = -slope};
    amc_body_add(amc_controlee_add(rig_manager(), &tilted),
                 &(amc_body_desc){AMC_BODY_STATIC, amc_box(400, 1), .material.friction = 1});
    tilted.position = amc_vec2_rotate(amc_v2(0, 0.745), -slope);
    amc_body block =
        amc_body_add(amc_controlee_add(rig_manager(), &tilted),
                     &(amc_body_desc){.shape = amc_box(2, 0.5), .material.friction = friction});
    run_frames(30);
    double before = amc_vec2_length(amc_body_velocity(block));
    run_frames(60);
    double gained = amc_vec2_length(amc_body_velocity(block)) - before;
    assert_int_equal(amc_close(), 0);
    return gained;
}

static void a_block_slides_or_holds_on_a_slope(void **state) {
    (void)state;
    assert_near(speed_on_slope(0), 10 * sin(0.5), 0.01);
    assert_near(speed_on_slope(0.3), 10 * (sin(0.5) - 0.3 * cos(0.5)), 0.01);
    assert_near(speed_on_slope(0.6), 0, 0.001);
}

static void mass_and_moment_come_from_the_shapes(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_shape parts[] = {amc_box(2, 1), amc_circle(1), amc_circle(5)};
    parts[1].offset = amc_v2(4, 0);
    parts[1].material = &(amc_material){.density = 2};
    parts[2].sensor = true;
    amc_body body = rig_add(0, 0, (amc_body_desc){.shapes = parts, .shape_count = 3});

    double box = 2, disc = 2 * AMC_PI, mass = box + disc, center = 4 * disc / mass;
    double moment = box * (5.0 / 12 + center * center) + disc * (0.5 + (4 - center) * (4 - center));
    assert_near(amc_body_mass(body), mass, 1e-12);
    amc_body_apply_impulse_at(body, amc_v2(0, 1), amc_v2(0, 0));
    run_frames(ROUND_TRIP);
    assert_vec2(amc_body_velocity(body), 0, 1 / mass, 1e-9);
    assert_near(amc_body_angular_velocity(body), -center / moment, 1e-9);
}

static void a_steady_force_acts_on_every_tick(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body ball = rig_add(0, 0, (amc_body_desc){.shape = amc_circle(1), .mass = 4});
    amc_body_set_force(ball, amc_v2(8, 0));
    amc_body_set_torque(ball, 6);
    run_frames(60);
    assert_near(amc_body_velocity(ball).x, 2 * ticks_seen() * DT, 1e-9);
    assert_near(amc_body_angular_velocity(ball), 3 * ticks_seen() * DT, 1e-9);

    amc_body_set_force(ball, amc_v2(0, 0));
    run_frames(ROUND_TRIP);
    double coasting = amc_body_velocity(ball).x;
    run_frames(10);
    assert_near(amc_body_velocity(ball).x, coasting, 0);
}

static void ending_one_bodys_force_leaves_the_others_theirs(void **state) {
    (void)state;
    enum { BALLS = 4, ENDED = 1 };
    rig_open((amc_physics_desc){0});
    amc_body balls[BALLS];
    for (int i = 0; i < BALLS; i++) {
        balls[i] = rig_add(0, 9 * i, (amc_body_desc){.shape = amc_circle(1), .mass = 1});
        amc_body_set_force(balls[i], amc_v2(1, 0));
    }
    run_frames(ROUND_TRIP);
    amc_body_set_force(balls[ENDED], amc_v2(0, 0));
    run_frames(ROUND_TRIP);
    for (int i = 0; i < BALLS; i++) {
        if (i != ENDED) amc_body_set_force(balls[i], amc_v2(i + 1, 0));
    }
    run_frames(ROUND_TRIP);

    double before[BALLS];
    for (int i = 0; i < BALLS; i++) before[i] = amc_body_velocity(balls[i]).x;
    run_frames(10);
    for (int i = 0; i < BALLS; i++) {
        double force = i == ENDED ? 0 : i + 1;
        assert_near(amc_body_velocity(balls[i]).x - before[i], force * 10 * DT, 1e-9);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_body_falls_freely),
        app_test(drag_decays_velocity_exponentially),
        app_test(a_pendulum_has_its_period),
        app_test(an_elastic_hit_keeps_momentum_and_energy),
        app_test(a_block_slides_or_holds_on_a_slope),
        app_test(mass_and_moment_come_from_the_shapes),
        app_test(a_steady_force_acts_on_every_tick),
        app_test(ending_one_bodys_force_leaves_the_others_theirs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
