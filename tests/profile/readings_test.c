/* amc/profile.h, from inside a running program. */
#include "costs.h"

#include "support/allocations.h"
#include "support/fixture.h"
#include "support/threads.h"

#include "profile/timer_table.h"

#include <amc/physics.h>

#include <stdio.h>
#include <string.h>

static amc_timing timing_of(amc_timing_type type, const char *name) {
    static amc_timing timings[2 * AMC_MAX_TIMERS];
    size_t count = amc_profile_breakdown(timings, AMC_COUNT_OF(timings));
    assert_true(count <= AMC_COUNT_OF(timings));
    for (size_t i = 0; i < count; i++) {
        if (timings[i].type == type && strcmp(timings[i].name, name) == 0) return timings[i];
    }
    return (amc_timing){0};
}

static void open_costly_app(void) {
    amc_app_desc desc = costly_app((amc_settings){0});
    assert_true(driven_open(&desc));
}

static void figures_can_be_read_during_the_run(void **state) {
    (void)state;
    open_costly_app();
    run_frames(30);
    amc_timing step = amc_profile_measure(AMC_MEASURE_STEP);
    assert_string_equal(step.name, "step");
    assert_true(step.in_tick);
    assert_int_equal(step.count, 29);
    assert_near(step.p99, COST_STEP * 1e-6, 1e-9);
    assert_near(amc_profile_percentile(AMC_MEASURE_DRAW, 0.9), COST_DRAW * 1e-6, 1e-9);
    assert_near(timing_of(AMC_TIMING_CONTROL, "walk").max, 2 * COST_WALK * 1e-6, 1e-9);
}

static void a_reset_clears_both_loops_at_once(void **state) {
    (void)state;
    open_costly_app();
    run_frames(30);
    assert_true(amc_profile_reset());
    assert_int_equal(amc_profile_measure(AMC_MEASURE_TICK).count, 0);
    assert_int_equal(amc_profile_measure(AMC_MEASURE_FRAME).count, 0);
    assert_int_equal(timing_of(AMC_TIMING_CONTROL, "walk").count, 0);
    run_frames(5);
    assert_int_equal(amc_profile_measure(AMC_MEASURE_TICK).count, 5);
    assert_int_equal(timing_of(AMC_TIMING_CONTROL, "walk").count, 5);
    assert_int_equal(timing_of(AMC_TIMING_CONTROL, "think").count, 5);
}

static void a_pause_adds_no_ticks_and_no_input_delay(void **state) {
    (void)state;
    open_costly_app();
    run_frames(10);
    amc_set_paused(true);
    run_frames(100);
    assert_int_equal(amc_profile_measure(AMC_MEASURE_TICK).count, amc_app_status().ticks);
    amc_set_paused(false);
    run_frames(10);
    assert_true(amc_profile_measure(AMC_MEASURE_INPUT_DELAY).max < 0.1);
    assert_true(amc_profile_measure(AMC_MEASURE_STATE_AGE).max < 0.1);
}

static void spend_a_microsecond_more(void *user, double dt) {
    (void)user, (void)dt;
    driven_spend((double)amc_app_status().frames * 1e-6);
}

static void samples_come_once_each_and_in_order(void **state) {
    (void)state;
    assert_true(driven_open(&(amc_app_desc){.update = spend_a_microsecond_more}));
    static double seconds[2 * AMC_MAX_RECENT_SAMPLES];
    uint64_t next = 0;
    run_frames(3);
    assert_int_equal(amc_profile_samples(AMC_MEASURE_UPDATE, &next, seconds, 10), 3);
    assert_near(seconds[0], 1e-6, 1e-9);
    assert_int_equal(amc_profile_samples(AMC_MEASURE_UPDATE, &next, seconds, 10), 0);

    run_frames(2997);
    size_t count = amc_profile_samples(AMC_MEASURE_UPDATE, &next, seconds, AMC_COUNT_OF(seconds));
    assert_int_equal(count, AMC_MAX_RECENT_SAMPLES);
    for (size_t i = 0; i < count; i++)
        assert_near(seconds[i], (double)(3001 - count + i) * 1e-6, 1e-9);
}

static void timing_allocates_nothing_once_every_name_is_known(void **state) {
    (void)state;
    open_costly_app();
    run_frames(5);
    int64_t before = allocations_made();
    run_frames(200);
    assert_int_equal(allocations_made(), before);
}

static void names_past_the_limit_share_one_account(void **state) {
    (void)state;
    assert_true(driven_open(&(amc_app_desc){0}));
    for (int i = 0; i < AMC_MAX_TIMERS + 1000; i++) {
        char name[16];
        snprintf(name, sizeof name, "zone %d", i);
        assert_true(amc_zone_begin(name) && amc_zone_end());
    }
    assert_int_equal(amc_profile_breakdown(NULL, 0), AMC_MAX_TIMERS + 1);
    assert_int_equal(timing_of(AMC_TIMING_ZONE, "(others)").count, 1000);
}

static void spend_a_microsecond(amc_control self, double dt) {
    (void)self, (void)dt;
    driven_jump(1e-6);
}

static void many_alternating_kinds_are_timed_in_some_frames_until_they_are_read(void **state) {
    (void)state;
    assert_true(driven_open(&(amc_app_desc){0}));
    amc_manager crowd = amc_manager_add(NULL);
    for (int i = 0; i < 2000; i++) {
        amc_control_add(amc_controlee_add(crowd, NULL),
                        &(amc_control_desc){i % 2 ? "odd" : NULL, .update = spend_a_microsecond});
    }
    run_frames(160);
    amc_timing odd = timing_of(AMC_TIMING_CONTROL, "odd");
    assert_in_range(odd.count, 8, 12);
    assert_near(odd.mean, 1e-3, 1e-9);
    assert_near(timing_of(AMC_TIMING_CONTROL, "(unnamed)").mean, 1e-3, 1e-9);
    assert_int_equal(timing_of(AMC_TIMING_MANAGER, amc_manager_id(crowd)).count, 160);
    run_frames(20);
    assert_int_equal(timing_of(AMC_TIMING_CONTROL, "odd").count, odd.count + 20);
}

static void nest_zones(amc_tick *tick) {
    (void)tick;
    amc_zone_begin("outer");
    driven_spend(0.001);
    amc_zone_begin("inner");
    driven_spend(0.002);
    amc_zone_end();
    amc_zone_end();
}

static void zones_nest_in_a_tick_and_may_hold_whole_frames(void **state) {
    (void)state;
    assert_true(driven_open(&(amc_app_desc){.settings.single_thread = true}));
    amc_physics_add(NULL);
    amc_manager_add(&(amc_manager_desc){.refresh = nest_zones});
    run_frames(2);
    assert_true(amc_zone_begin("frames"));
    run_frames(10);
    assert_true(amc_zone_end());

    assert_true(timing_of(AMC_TIMING_ZONE, "inner").in_tick);
    assert_near(timing_of(AMC_TIMING_ZONE, "inner").mean, 0.002, 1e-9);
    assert_near(timing_of(AMC_TIMING_ZONE, "outer").mean, 0.003, 1e-9);
    assert_near(timing_of(AMC_TIMING_ZONE, "frames").mean, 0.03, 1e-9);
}

static void forget_to_end(void *user, double dt) {
    (void)user, (void)dt;
    amc_zone_begin("forgotten");
}

static void a_zone_left_open_ends_with_its_frame(void **state) {
    (void)state;
    assert_true(driven_open(&(amc_app_desc){.update = forget_to_end}));
    run_frames(100);
    assert_int_equal(log_take_errors(), 100);
    assert_contains(log_last_error(), "\"forgotten\" outlasted its frame");
    assert_int_equal(timing_of(AMC_TIMING_ZONE, "forgotten").count, 100);
}

static void misuse_is_refused(void **state) {
    (void)state;
    assert_refused(amc_zone_begin("early"), "no Application");
    assert_refused(amc_profile_reset(), "no Application");
    assert_true(driven_open(&(amc_app_desc){0}));
    assert_refused(amc_zone_end(), "no zone has begun");
    assert_refused(amc_zone_begin(NULL), "name is null");
    assert_refused(amc_profile_measure((amc_measure)99).count, "measure is 99");
    assert_refused(amc_profile_percentile(AMC_MEASURE_TICK, 99) != 0, "fraction is 99");
    assert_refused(amc_profile_samples(AMC_MEASURE_TICK, NULL, NULL, 0), "next is null");
    assert_refused(amc_profile_breakdown(NULL, 1), "timings is null");
    for (int i = 0; i < AMC_MAX_ZONE_DEPTH; i++) assert_true(amc_zone_begin("deep"));
    assert_refused(amc_zone_begin("deeper"), "depth");
}

static void open_a_new_zone(amc_tick *tick) {
    char name[16];
    snprintf(name, sizeof name, "%d", (int)amc_tick_number(tick));
    amc_zone_begin(name);
    amc_zone_end();
}

/* This runs on the system's clock, so that ThreadSanitizer sees the two threads overlap. */
static void reading_while_the_ticks_write_is_safe(void **state) {
    (void)state;
    assert_true(amc_open(&(amc_app_desc){0}));
    amc_physics_add(NULL);
    amc_manager_add(&(amc_manager_desc){.refresh = open_a_new_zone});
    run_frames(1);
    for (int number = 1; number <= 100; number++) {
        /* After this frame a tick is under way, and nothing but the profiler's own atomics orders
         * what follows. */
        run_frames(1);
        char name[16];
        snprintf(name, sizeof name, "%d", number);
        while (!timing_of(AMC_TIMING_ZONE, name).name) amc_thread_yield();
        assert_true(amc_profile_measure(AMC_MEASURE_TICK).count <= 11);
        if (number % 10 == 0) amc_profile_reset();
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(figures_can_be_read_during_the_run),
        app_test(a_reset_clears_both_loops_at_once),
        app_test(a_pause_adds_no_ticks_and_no_input_delay),
        app_test(samples_come_once_each_and_in_order),
        app_test(timing_allocates_nothing_once_every_name_is_known),
        app_test(names_past_the_limit_share_one_account),
        app_test(many_alternating_kinds_are_timed_in_some_frames_until_they_are_read),
        app_test(zones_nest_in_a_tick_and_may_hold_whole_frames),
        app_test(a_zone_left_open_ends_with_its_frame),
        app_test(misuse_is_refused),
        app_test(reading_while_the_ticks_write_is_safe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
