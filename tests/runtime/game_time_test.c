/* Pause, single step and time scale. */
#include "modes.h"

static uint64_t ticks(void) {
    return amc_app_status().ticks;
}

static void assert_still_for_100_frames(amc_controlee ball) {
    /* Ticks already under way arrive, and the drawn pose comes up to the last of them. */
    run_frames(15);
    uint64_t tick = ticks(), hash = amc_app_status().state_hash;
    double x = amc_controlee_position(ball).x;
    for (int frame = 0; frame < 100; frame++) {
        run_frames(1);
        assert_int_equal(ticks(), tick);
        assert_int_equal(amc_app_status().state_hash, hash);
        assert_near(amc_controlee_position(ball).x, x, 0);
    }
}

static void pause_holds_still_a_step_runs_one_tick_and_resuming_does_not_burst(void **state) {
    open_scenario(state, &(scenario){.settings.fps = 144});
    amc_controlee ball = add_ball(amc_v2(6, 0));
    run_until_tick(30);
    amc_set_paused(true);
    assert_still_for_100_frames(ball);

    uint64_t paused_at = ticks();
    double x = amc_controlee_position(ball).x;
    amc_single_step();
    assert_still_for_100_frames(ball);
    assert_int_equal(ticks(), paused_at + 1);
    assert_near(amc_controlee_position(ball).x, x + 0.1, 1e-9);

    amc_set_paused(false);
    for (int frame = 0; frame < 100; frame++) {
        uint64_t before = ticks();
        x = amc_controlee_position(ball).x;
        run_frames(1);
        assert_in_range(ticks() - before, 0, 1);
        assert_near(amc_controlee_position(ball).x - x, 0.05, 0.0501);
    }
    assert_true(ticks() > paused_at + 35);
    assert_int_equal(amc_app_status().dropped_ticks, 0);
}

static void count_update(amc_control self, double dt) {
    (void)dt;
    ++*(int *)amc_control_data(self);
}

static void steps_in_quick_succession_each_get_a_tick_and_an_update(void **state) {
    open_scenario(state, &(scenario){.settings.fps = 240});
    int updates = 0;
    add_lone_control(&(amc_control_desc){.update = count_update, .data = AMC_BORROW(&updates)});
    amc_set_paused(true);
    run_frames(20);
    uint64_t paused_at = ticks();
    updates = 0;
    for (int i = 0; i < 5; i++) amc_single_step(), run_frames(1);
    run_frames(60);
    assert_int_equal(ticks(), paused_at + 5);
    assert_int_equal(updates, 5);
}

static void commands_reach_bodies_while_paused(void **state) {
    open_scenario(state, &(scenario){0});
    amc_set_paused(true);
    run_frames(5);
    amc_controlee ball = add_ball(amc_v2(0, 0));
    amc_body_apply_impulse(amc_body_of(ball), amc_v2(amc_body_mass(amc_body_of(ball)), 0));
    run_frames(5);
    assert_int_equal(amc_app_status().bodies, 1);
    assert_near(amc_body_velocity(amc_body_of(ball)).x, 1, 1e-12);
    assert_near(amc_controlee_position(ball).x, 0, 0);

    amc_controlee_remove(ball);
    run_frames(5);
    assert_int_equal(amc_app_status().bodies, 0);
    assert_refused(amc_controlee_data(ball), "amc_controlee_data");
}

static void keep_tick_dt(amc_tick *tick) {
    *(double *)amc_tick_state(tick) = amc_tick_dt(tick);
}

static void keep_control_dt(amc_control self, double dt) {
    *(double *)amc_control_data(self) = dt;
}

static void keep_manager_dt(amc_manager self, double dt) {
    *(double *)amc_manager_data(self) = dt;
}

static void time_scale_moves_deadlines_and_never_the_dt_of_a_tick(void **state) {
    open_scenario(state, &(scenario){.settings.fps = 100});
    double game_dt = 0, menu_dt = 0;
    amc_control probe = add_lone_control(&(amc_control_desc){.update = keep_control_dt,
                                                             .data = AMC_BORROW(&game_dt),
                                                             .refresh = keep_tick_dt,
                                                             .state = AMC_ZEROED(double)});
    amc_manager_add(&(amc_manager_desc){
        .update = keep_manager_dt, .data = AMC_BORROW(&menu_dt), .runs_while_paused = true});
    amc_controlee ball = add_ball(amc_v2(1, 0));

    const double scales[] = {0.25, 3, 0.05, 1};
    for (int i = 0; i < 4; i++) {
        assert_true(amc_set_time_scale(scales[i]));
        run_frames(200);
        uint64_t before = ticks();
        double x = amc_controlee_position(ball).x;
        run_frames(200);
        assert_near((double)(ticks() - before), 120 * scales[i], 1);
        assert_near(amc_controlee_position(ball).x - x, 2 * scales[i], 0.1 * scales[i]);
        assert_near(*(const double *)amc_control_state(probe), 1.0 / 60, 0);
        assert_near(game_dt, 0.01 * scales[i], 1e-8);
        assert_near(menu_dt, 0.01, 1e-8);
    }
    assert_int_equal(amc_app_status().dropped_ticks, 0);
}

static void a_time_scale_out_of_range_is_refused(void **state) {
    open_scenario(state, &(scenario){0});
    assert_refused(amc_set_time_scale(0), "scale");
    assert_refused(amc_set_time_scale(101), "scale");
    assert_refused(amc_set_time_scale((double)NAN), "scale");
    assert_near(amc_time_scale(), 1, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        in_driven_modes(pause_holds_still_a_step_runs_one_tick_and_resuming_does_not_burst),
        in_driven_modes(steps_in_quick_succession_each_get_a_tick_and_an_update),
        in_driven_modes(commands_reach_bodies_while_paused),
        on_real_clock(time_scale_moves_deadlines_and_never_the_dt_of_a_tick),
        in_driven_modes(a_time_scale_out_of_range_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
