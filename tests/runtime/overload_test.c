#include "modes.h"

#include "support/allocations.h"
#include "support/fake_display.h"

static fake_display window;
static double longest_dt;
static int refreshes;

static void add_window(void) {
    window = (fake_display){0};
    fake_display_add(&window);
    longest_dt = 0;
    refreshes = 0;
}

static void keep_longest_dt(double dt) {
    longest_dt = fmax(longest_dt, dt);
}

static void count_refresh(amc_tick *tick) {
    (void)tick;
    refreshes++;
}

static void open_window(void **state, amc_settings settings) {
    open_scenario(
        state, &(scenario){.build = add_window, .update = keep_longest_dt, .settings = settings});
    add_lone_control(&(amc_control_desc){.refresh = count_refresh});
}

static void take_two_periods_for_five_seconds(amc_tick *tick) {
    if (driven_seconds() < 5) spend(2 * amc_tick_dt(tick));
}

static void assert_normal_speed_for_a_second(amc_controlee ball) {
    amc_status before = amc_app_status();
    double x = amc_controlee_position(ball).x;
    run_frames(60);
    assert_in_range(amc_app_status().ticks - before.ticks, 59, 61);
    assert_int_equal(amc_app_status().dropped_ticks, before.dropped_ticks);
    assert_near(amc_controlee_position(ball).x - x, 1, 0.051);
}

static void slow_ticks_are_dropped_and_counted_and_then_speed_returns(void **state) {
    open_window(state, (amc_settings){0});
    amc_controlee ball = add_ball(amc_v2(1, 0));
    add_lone_control(&(amc_control_desc){.refresh = take_two_periods_for_five_seconds});
    while (driven_seconds() < 5.5) {
        double x = amc_controlee_position(ball).x;
        run_frames(1);
        assert_true(amc_controlee_position(ball).x >= x);
    }

    amc_status status = amc_app_status();
    assert_in_range(status.frames, mode.single_thread ? 50 : 330, 332);
    assert_in_range(status.dropped_ticks, 130, 180);
    assert_near((double)(status.ticks + status.dropped_ticks), 60 * driven_seconds(), 2);
    assert_normal_speed_for_a_second(ball);
}

static void quitting_works_under_overload(void **state) {
    open_window(state, (amc_settings){0});
    add_lone_control(&(amc_control_desc){.refresh = take_two_periods_for_five_seconds});
    run_until_seconds(2);
    window.close = true;
    run_to_the_end();
    assert_true(driven_seconds() < 2.5);
}

static void after_the_clock_jumps_an_hour_only_a_few_ticks_catch_up(void **state) {
    for (int catch_up = 2; catch_up <= 5; catch_up += 3) {
        open_window(state, (amc_settings){.max_catch_up = catch_up == 5 ? 0 : catch_up});
        amc_controlee ball = add_ball(amc_v2(1, 0));
        run_until_seconds(1);
        int before = refreshes;
        driven_jump(3600);
        /* Both threads are overdue. This lets the physics thread run before its ticks are
         * counted. */
        spend(0);
        run_frames(1);
        assert_in_range(refreshes - before, 1, catch_up);
        assert_near(longest_dt, 0.25, 0);

        run_frames(30);
        assert_in_range(refreshes - before, 29, 31 + catch_up);
        assert_in_range(amc_app_status().dropped_ticks, 3600 * 60 - 6, 3600 * 60);
        assert_normal_speed_for_a_second(ball);
        amc_close();
    }
}

static void ticks_far_faster_than_frames_are_not_late_for_that(void **state) {
    open_window(state, (amc_settings){.hz = 1000});
    run_until_seconds(1);
    assert_near(refreshes, 1000 * driven_seconds(), 1.5);
    amc_set_time_scale(4);
    run_until_seconds(2);
    assert_near(refreshes, 5000, 150);
    assert_int_equal(amc_app_status().dropped_ticks, 0);
}

static void take_10_ms(amc_tick *tick) {
    (void)tick;
    spend(0.01);
}

static void slow_ticks_at_a_high_rate_do_not_starve_the_frames(void **state) {
    open_window(state, (amc_settings){.hz = 1000});
    add_lone_control(&(amc_control_desc){.refresh = take_10_ms});
    run_until_seconds(2);
    assert_true(longest_dt < 0.051);
}

static void lockstep_does_not_race_to_make_up_an_hour(void **state) {
    open_window(state, (amc_settings){0});
    run_until_seconds(1);
    uint64_t before = amc_app_status().frames;
    driven_jump(3600);
    run_until_seconds(3602);
    assert_in_range(amc_app_status().frames - before, 59, 80);
    assert_near(longest_dt, 1.0 / 60, 0);
}

static void ticks_go_on_in_bounded_memory_while_present_blocks(void **state) {
    open_window(state, (amc_settings){0});
    amc_controlee ball = add_ball(amc_v2(1, 0));
    run_until_seconds(1);
    int before = refreshes;
    int64_t allocations = allocations_made();
    window.block_once = 3;
    run_frames(1);
    assert_in_range(refreshes - before, 180, 181);
    assert_int_equal(allocations_made(), allocations);

    run_frames(2);
    assert_int_equal(amc_app_status().dropped_ticks, 0);
    assert_near(amc_controlee_position(ball).x, driven_seconds(), 0.1);
    assert_normal_speed_for_a_second(ball);
}

static int heard;

static void send_ten(amc_tick *tick) {
    for (int i = 0; i < 10; i++) amc_tick_send(tick, &i, sizeof i);
}

static void hear(amc_control self, const void *bytes, size_t size) {
    (void)self, (void)bytes, (void)size;
    heard++;
}

static void at_the_cap_on_events_ticks_hold_off_and_lose_none(void **state) {
    open_window(state, (amc_settings){.max_events = 200});
    heard = 0;
    add_lone_control(&(amc_control_desc){.refresh = send_ten, .message = hear});
    run_until_seconds(1);
    int before = refreshes;
    uint64_t waits = driven_waits();
    window.block_once = 3;
    run_frames(1);
    assert_in_range(refreshes - before, 19, 22);
    assert_true(driven_waits() - waits < 400);

    run_frames(60);
    assert_in_range(refreshes - before, 19 + 58, 22 + 65);
    assert_int_equal(amc_close(), 0);
    assert_int_equal(heard, 10 * refreshes);
}

static void ignore(amc_tick *tick, const void *bytes, size_t size) {
    (void)tick, (void)bytes, (void)size;
}

static void at_the_cap_on_commands_only_removal_gets_through(void **state) {
    open_window(state, (amc_settings){.max_commands = 50});
    amc_control sink = add_lone_control(&(amc_control_desc){.receive = ignore});
    amc_controlee ball = add_ball(amc_v2(0, 0)), doomed = add_ball(amc_v2(0, 0));
    run_frames(5);
    for (int i = 0; i < 50; i++) assert_true(amc_control_send(sink, "", 1));

    assert_refused(amc_control_send(sink, "", 1), "amc_control_send");
    assert_refused(amc_controlee_set_position(ball, amc_v2(9, 9)), "amc_controlee_set_position");
    assert_true(amc_controlee_position(ball).x < 9);
    assert_refused(amc_control_add(ball, &(amc_control_desc){.receive = ignore}).id,
                   "amc_control_add");
    assert_true(amc_controlee_remove(doomed));

    run_frames(5);
    assert_int_equal(amc_app_status().bodies, 1);
    assert_true(amc_control_send(sink, "", 1));
}

static void a_minimised_window_is_not_a_busy_loop_and_can_still_quit(void **state) {
    open_window(state, (amc_settings){.fps = AMC_FPS_UNCAPPED});
    window.display.minimized = true;
    run_frames(120);
    assert_near(driven_seconds(), 2, 0.1);
    assert_int_equal(window.pictures, 0);
    assert_true(driven_waits() < 1000);
    assert_in_range(refreshes, 115, 122);

    window.close = true;
    assert_false(amc_frame());
    assert_int_equal(amc_close(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        on_real_clock(slow_ticks_are_dropped_and_counted_and_then_speed_returns),
        in_driven_modes(quitting_works_under_overload),
        on_real_clock(after_the_clock_jumps_an_hour_only_a_few_ticks_catch_up),
        on_real_clock(ticks_far_faster_than_frames_are_not_late_for_that),
        on_real_clock(slow_ticks_at_a_high_rate_do_not_starve_the_frames),
        in_lockstep(lockstep_does_not_race_to_make_up_an_hour),
        on_two_real_threads(ticks_go_on_in_bounded_memory_while_present_blocks),
        on_two_real_threads(at_the_cap_on_events_ticks_hold_off_and_lose_none),
        in_driven_modes(at_the_cap_on_commands_only_removal_gets_through),
        in_driven_modes(a_minimised_window_is_not_a_busy_loop_and_can_still_quit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
