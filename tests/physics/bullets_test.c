#include "rig.h"

enum { SHOTS = 100 };

/* Fires along x from a hundred points of one tick's travel, and counts those past x = 20. */
static int count_through(amc_body_desc wall, amc_body_desc shot, amc_control_desc on_shot) {
    rig_open((amc_physics_desc){0});
    amc_body barrier = rig_add(20, 0, wall);
    amc_body shots[SHOTS];
    for (int i = 0; i < SHOTS; i++) {
        shots[i] = rig_add(0.0503 * i, 2 * (i - SHOTS / 2.0), shot);
        rig_add_control(shots[i], on_shot);
    }
    run_frames(30);
    int through = 0;
    for (int i = 0; i < SHOTS; i++)
        through += amc_body_position(shots[i]).x > amc_body_position(barrier).x;
    assert_int_equal(amc_close(), 0);
    return through;
}

static amc_body_desc bullet_of(amc_shape shape) {
    return (amc_body_desc){
        .shape = shape, .bullet = true, .velocity = {300, 0}, .material.elasticity = 0.5};
}

static amc_body_desc thin_wall(void) {
    return (amc_body_desc){AMC_BODY_STATIC, amc_segment(amc_v2(0, -999), amc_v2(0, 999), 0)};
}

static void no_bullet_passes_a_thin_wall(void **state) {
    (void)state;
    amc_body_desc unswept = bullet_of(amc_circle(0.05));
    unswept.bullet = false;
    assert_true(count_through(thin_wall(), unswept, (amc_control_desc){0}) > 90);

    amc_shape shapes[] = {amc_circle(0.05), amc_box(0.1, 0.1), amc_box(1, 0.05),
                          amc_segment(amc_v2(-0.2, 0), amc_v2(0.2, 0), 0.05)};
    amc_body_desc walls[] = {thin_wall(),
                             {AMC_BODY_STATIC, amc_box(0.01, 999), .material.elasticity = 1},
                             {AMC_BODY_KINEMATIC, amc_box(0.02, 999), .velocity = {-40, 0}},
                             {.shape = amc_box(0.02, 999), .mass = 1e4}};
    for (size_t shape = 0; shape < 4; shape++) {
        for (size_t wall = 0; wall < 4; wall++) {
            assert_int_equal(
                count_through(walls[wall], bullet_of(shapes[shape]), (amc_control_desc){0}), 0);
        }
    }
}

static void keep_pushing(amc_tick *tick) {
    cpBodySetVelocity(amc_tick_body(tick), cpv(300, 20));
}

static void a_bullet_that_is_driven_into_a_wall_stays_out(void **state) {
    (void)state;
    assert_int_equal(count_through(thin_wall(), bullet_of(amc_circle(0.05)),
                                   (amc_control_desc){.refresh = keep_pushing}),
                     0);
}

static bool reject(amc_tick *tick, cpArbiter *arbiter) {
    (void)tick;
    (void)arbiter;
    return false;
}

static void a_bullet_passes_what_it_does_not_collide_with(void **state) {
    (void)state;
    amc_body_desc shot = bullet_of(amc_circle(0.05)), wall = thin_wall();
    assert_int_equal(count_through(wall, shot, (amc_control_desc){.pre_solve = reject}), SHOTS);
    wall.filter.ignores = 1;
    assert_int_equal(count_through(wall, shot, (amc_control_desc){0}), SHOTS);
}

static void a_sensor_bullet_reports_the_wall_that_it_crosses(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    const ear *heard = rig_listen(rig_add(22, 0, thin_wall()));
    amc_body_desc shot = bullet_of(amc_circle(0.05));
    shot.shape.sensor = true;
    amc_body tracer = rig_add(0, 0, shot);
    run_frames(20);
    assert_true(heard->begins == 1 && heard->ends == 1 && amc_body_position(tracer).x > 50);
}

static void two_bullets_meet_head_on(void **state) {
    (void)state;
    for (int offset = 0; offset < 10; offset++) {
        rig_open((amc_physics_desc){0});
        amc_body_desc shot = bullet_of(amc_circle(0.05));
        amc_body left = rig_add(0, 0, shot);
        shot.velocity.x = -200;
        amc_body right = rig_add(30 + 0.83 * offset, 0, shot);
        run_frames(20);
        assert_true(amc_body_position(left).x < amc_body_position(right).x);
        assert_near(amc_body_velocity(left).x + amc_body_velocity(right).x, 100, 1e-3);
        assert_int_equal(amc_close(), 0);
    }
}

static void a_bullet_slides_along_the_floor_at_full_speed(void **state) {
    (void)state;
    rig_open((amc_physics_desc){.gravity = {0, -10}});
    rig_add_floor();
    amc_body puck =
        rig_add(-90, 0.05,
                (amc_body_desc){.shape = amc_circle(0.05), .bullet = true, .velocity = {120, 0}});
    run_frames(60);
    assert_vec2(amc_body_position(puck), -90 + 2 * (double)amc_app_status().ticks, 0.05, 0.02);
}

static void a_bullet_reports_the_thin_sensor_that_it_crosses(void **state) {
    (void)state;
    rig_open((amc_physics_desc){0});
    amc_body_desc tripwire = thin_wall();
    tripwire.shape.sensor = true;
    const ear *heard = rig_listen(rig_add(22, 0, tripwire));
    amc_body shot = rig_add(0, 0, bullet_of(amc_circle(0.05)));
    run_frames(20);
    assert_true(heard->begins == 1 && heard->ends == 1 && amc_body_position(shot).x > 80);
    assert_vec2(amc_body_velocity(shot), 300, 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(no_bullet_passes_a_thin_wall),
        app_test(a_bullet_that_is_driven_into_a_wall_stays_out),
        app_test(a_bullet_passes_what_it_does_not_collide_with),
        app_test(a_sensor_bullet_reports_the_wall_that_it_crosses),
        app_test(two_bullets_meet_head_on),
        app_test(a_bullet_slides_along_the_floor_at_full_speed),
        app_test(a_bullet_reports_the_thin_sensor_that_it_crosses),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
