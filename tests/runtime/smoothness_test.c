#include "modes.h"

static double latest_publish;

static void publish_late(amc_tick *tick) {
    (void)tick;
    spend(amc_random(0, latest_publish));
}

static double drawn_x(amc_controlee controlee) {
    return amc_controlee_world_transform(controlee).position.x;
}

static void assert_even_motion(void **state, double fps, double lateness) {
    const double speed = 6, step = speed / fps;
    latest_publish = lateness;
    open_scenario(state, &(scenario){.settings.fps = fps});
    amc_controlee ball = add_ball(amc_v2(speed, 0));
    add_lone_control(&(amc_control_desc){.refresh = publish_late});

    while (driven_seconds() < 20) {
        double before = drawn_x(ball);
        run_frames(1);
        assert_true(drawn_x(ball) >= before);
        assert_true(drawn_x(ball) <= amc_body_position(amc_body_of(ball)).x);
        if (driven_seconds() > 2) assert_near(drawn_x(ball) - before, step, 0.0501 * step);
    }
    assert_int_equal(amc_close(), 0);
}

static const double frame_rates[] = {30, 59.94, 75, 144};

static void motion_is_even_at_any_frame_rate(void **state) {
    for (int i = 0; i < 4; i++) assert_even_motion(state, frame_rates[i], 0);
}

static void motion_is_even_when_ticks_are_published_up_to_14_ms_late(void **state) {
    for (int i = 0; i < 4; i++) assert_even_motion(state, frame_rates[i], 0.014);
}

static void a_fixed_margin_draws_that_much_further_behind(void **state) {
    double drawn[2];
    for (int i = 0; i < 2; i++) {
        open_scenario(state, &(scenario){.settings = {.fps = 100, .margin = 0.002 + 0.01 * i}});
        amc_controlee ball = add_ball(amc_v2(1, 0));
        run_frames(200);
        drawn[i] = drawn_x(ball);
        amc_close();
    }
    assert_near(drawn[0] - drawn[1], 0.01, 1e-6);
}

static void a_body_placed_as_it_spawns_is_never_drawn_elsewhere(void **state) {
    open_scenario(state, &(scenario){.settings.fps = 144});
    /* Each round's body reuses the last one's slot in the body cache, in some rounds while that
     * slot still holds recent poses. */
    for (int round = 0; round < 12; round++) {
        amc_controlee ball = add_ball(amc_v2(0, 0));
        amc_controlee_set_position(ball, amc_v2(500, 300));
        for (int frame = 0; frame < 12; frame++) {
            assert_near(amc_controlee_position(ball).x, 500, 0);
            assert_near(amc_controlee_position(ball).y, 300, 0);
            run_frames(1);
        }
        amc_controlee_set_position(ball, amc_v2(-40, -40));
        run_frames(8);
        amc_controlee_remove(ball);
        run_frames(round);
    }
}

static void jump_on_its_tick(amc_tick *tick) {
    if (amc_tick_number(tick) != *(uint64_t *)amc_tick_local(tick)) return;
    cpBody *body = amc_tick_body(tick);
    amc_tick_teleport(tick, body, cpvadd(cpBodyGetPosition(body), cpv(1000, 0)), 0);
}

static void assert_never_in_the_gap(amc_controlee parent) {
    amc_controlee child =
        amc_controlee_add(world, &(amc_controlee_desc){.parent = parent, .position = {2, 0}});
    bool across = drawn_x(parent) > 500;
    for (uint64_t until = amc_app_status().ticks + 40; amc_app_status().ticks < until;) {
        run_frames(1);
        across |= drawn_x(parent) > 500;
        assert_near(drawn_x(parent), across ? 1005 : 5, 5);
        assert_near(drawn_x(child) - drawn_x(parent), 2, 1e-9);
    }
    assert_true(across);
}

static void a_teleport_in_a_tick_that_no_frame_sees_leaves_no_streak(void **state) {
    /* At 14 frames a second, three or four ticks in a row go unseen. */
    for (uint64_t tick = 20; tick < 30; tick++) {
        open_scenario(state, &(scenario){.settings.fps = tick < 25 ? 14 : 144});
        amc_controlee parent = add_ball(amc_v2(3, 0));
        amc_control_add(parent, &(amc_control_desc){.refresh = jump_on_its_tick,
                                                    .local = AMC_COPY(uint64_t, tick)});
        assert_never_in_the_gap(parent);
        amc_close();
    }
}

static void a_teleport_from_the_main_thread_shows_at_once_and_stays(void **state) {
    for (int i = 0; i < 4; i++) {
        open_scenario(state, &(scenario){.settings.fps = frame_rates[i]});
        amc_controlee parent = add_ball(amc_v2(3, 0));
        run_frames(11);
        amc_controlee_set_position(parent, amc_v2(1000, 0));
        assert_near(amc_body_position(amc_body_of(parent)).x, 1000, 0);
        assert_never_in_the_gap(parent);
        assert_near(amc_body_velocity(amc_body_of(parent)).x, 3, 0);
        amc_close();
    }
}

static void a_spin_of_four_radians_a_tick_is_drawn_turning_forwards(void **state) {
    open_scenario(state, &(scenario){.settings.fps = 144});
    amc_controlee wheel = add_ball(amc_v2(0, 0));
    amc_body_set_angular_velocity(amc_body_of(wheel), 4 * 60);
    run_until_seconds(1);
    for (int frame = 0; frame < 200; frame++) {
        double before = amc_controlee_transform(wheel).angle;
        run_frames(1);
        assert_near(amc_controlee_transform(wheel).angle - before, 4 * 60 / 144.0, 0.1);
    }
}

static amc_controlee target;

static void follow_target(amc_manager self, double dt) {
    (void)dt;
    *(double *)amc_manager_data(self) = drawn_x(target);
}

static void pace_to_and_fro(amc_tick *tick) {
    cpBodySetVelocity(amc_tick_body(tick), cpv(amc_tick_number(tick) / 3 % 2 ? 20 : -20, 0));
}

static void keep_x(void *camera_x, double dt) {
    (void)dt;
    if (target.id) *(double *)camera_x = drawn_x(target);
}

static void add_cameras_around_physics(void *cameras) {
    double *x = cameras;
    amc_manager_add(&(amc_manager_desc){.update = follow_target, .data = AMC_BORROW(&x[1])});
    amc_physics_add(NULL);
    world = amc_manager_add(&(amc_manager_desc){0});
    amc_manager_add(&(amc_manager_desc){.update = follow_target, .data = AMC_BORROW(&x[2])});
    target = add_ball(amc_v2(0, 0));
    amc_control_add(target, &(amc_control_desc){.refresh = pace_to_and_fro});
}

static void a_camera_never_trails_its_body_in_any_order_of_managers(void **state) {
    const run_mode *wanted = *state;
    double cameras[3] = {0}, farthest = 0;
    assert_true(driven_open(&(amc_app_desc){.initialize = add_cameras_around_physics,
                                            .update = keep_x,
                                            .user = cameras,
                                            .settings = {.clock = wanted->clock,
                                                         .single_thread = wanted->single_thread,
                                                         .hz = 10,
                                                         .fps = 144}}));
    for (int frame = 0; frame < 300; frame++) {
        run_frames(1);
        for (int i = 0; i < 3; i++) assert_near(drawn_x(target), cameras[i], 0);
        farthest = fmax(farthest, fabs(drawn_x(target)));
    }
    assert_true(farthest > 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        on_real_clock(motion_is_even_at_any_frame_rate),
        on_two_real_threads(motion_is_even_when_ticks_are_published_up_to_14_ms_late),
        on_real_clock(a_fixed_margin_draws_that_much_further_behind),
        in_driven_modes(a_body_placed_as_it_spawns_is_never_drawn_elsewhere),
        in_driven_modes(a_teleport_in_a_tick_that_no_frame_sees_leaves_no_streak),
        in_driven_modes(a_teleport_from_the_main_thread_shows_at_once_and_stays),
        on_real_clock(a_spin_of_four_radians_a_tick_is_drawn_turning_forwards),
        in_driven_modes(a_camera_never_trails_its_body_in_any_order_of_managers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
