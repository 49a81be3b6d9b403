#include "things.h"

#include "support/fake_display.h"
#include "support/program.h"

static void count_update(void *user, double dt) {
    (void)dt;
    ++*(int *)user;
}

static int updates_with(amc_settings settings) {
    int updates = 0;
    assert_int_equal(
        driven_run(&(amc_app_desc){.update = count_update, .user = &updates, .settings = settings}),
        0);
    return updates;
}

static void a_run_ends_after_its_frames_or_its_seconds(void **state) {
    (void)state;
    assert_int_equal(updates_with((amc_settings){.frames = 7}), 7);
    assert_int_equal(updates_with((amc_settings){.seconds = 2}), 120);
    assert_int_equal(updates_with((amc_settings){.seconds = 0.3, .hz = 100}), 30);
    assert_int_equal(updates_with((amc_settings){.seconds = 2, .frames = 7}), 7);
    assert_in_range(updates_with((amc_settings){.seconds = 2, .clock = AMC_CLOCK_REAL, .fps = 25}),
                    50, 51);
}

static fake_display window;

static void add_window(void *user) {
    (void)user;
    fake_display_add(&window);
}

static void the_default_clock_is_real_only_with_a_window(void **state) {
    (void)state;
    open_empty_app();
    assert_int_equal(amc_app_settings().clock, AMC_CLOCK_LOCKSTEP);
    assert_true(amc_app_settings().headless);
    amc_close();

    window = (fake_display){0};
    assert_true(driven_open(&(amc_app_desc){.initialize = add_window}));
    assert_int_equal(amc_app_settings().clock, AMC_CLOCK_REAL);
    assert_false(amc_app_settings().headless);
    amc_close();
    assert_true(window.destroyed);
}

static void frames_follow_the_display_without_drifting(void **state) {
    (void)state;
    window = (fake_display){.display.refresh_hz = 144};
    assert_true(driven_open(&(amc_app_desc){.initialize = add_window}));
    run_frames(1 + 144 * 10);
    assert_near(driven_seconds(), 10, 1e-6);
    assert_int_equal(window.pictures, 1 + 144 * 10);
}

static void fail_in_update(amc_control self) {
    (void)self;
    amc_fail("level %d is missing", 3);
}

static void a_failure_stops_with_status_1_and_still_cleans_up(void **state) {
    (void)state;
    open_empty_app();
    in_next_update(add_control(add_controlee(add_manager("A"), "x"), "x1"), fail_in_update);
    assert_refused(amc_frame(), "level 3 is missing");
    assert_int_equal(amc_close(), 1);
    assert_journal("+A +x1 A x1 -x1 -x -A");
}

static void calls_without_an_application_are_refused(void **state) {
    (void)state;
    assert_refused(add_manager("A").id, "amc_manager_add");
    assert_refused(amc_set_paused(true), "amc_set_paused");
    assert_refused(amc_input_held(AMC_KEY_A), "amc_input_held");
    assert_refused(amc_app_mailbox().id, "amc_app_mailbox");
    assert_refused(amc_open(NULL), "desc");
    assert_int_not_equal(amc_close(), 0);
    log_take_errors();
}

static void reenter(amc_control self) {
    (void)self;
    assert_refused(amc_frame(), "amc_frame");
    assert_refused(amc_open(&(amc_app_desc){0}), "amc_open");
    assert_refused(amc_run(&(amc_app_desc){0}) == 0, "amc_");
    assert_refused(amc_close() == 0, "amc_close");
    journal("survived");
}

static void a_hook_cannot_run_or_close_its_own_application(void **state) {
    (void)state;
    open_empty_app();
    amc_control control = add_control(add_controlee(add_manager("A"), "x"), "x1");
    in_next_update(control, reenter);
    in_cleanup(control, reenter);
    run_frames(2);
    assert_int_equal(amc_close(), 0);
    assert_journal("+A +x1 A x1 survived A x1 -x1 survived -x -A");
}

static void a_hook_that_runs_between_frames_cannot_either(void **state) {
    (void)state;
    open_empty_app();
    amc_control_add(add_controlee(add_manager("A"), "x"),
                    &(amc_control_desc){.initialize = reenter});
    run_frames(1);
    assert_journal("+A survived A");
}

static void meddle_while_drawing(void) {
    amc_controlee x = amc_controlee_find("x");
    assert_string_equal(amc_controlee_name(x), "x");
    assert_refused(amc_controlee_set_position(x, amc_v2(1, 1)), "draw");
    assert_refused(amc_controlee_remove(x), "draw");
    assert_refused(add_manager("B").id, "draw");
    assert_refused(amc_random_int(0, 1000), "draw");
    journal("drawn");
}

static void a_draw_hook_may_read_the_world_but_not_change_it(void **state) {
    (void)state;
    window = (fake_display){.on_draw = meddle_while_drawing};
    assert_true(driven_open(&(amc_app_desc){.initialize = add_window}));
    add_controlee(add_manager("A"), "x");
    run_frames(1);
    assert_journal("+A A drawn");
}

static void do_nothing(amc_tick *tick) {
    (void)tick;
}

static void a_physics_side_needs_the_physics_manager(void **state) {
    (void)state;
    open_empty_app();
    amc_controlee x = add_controlee(add_manager("A"), "x");
    assert_refused(amc_control_add(x, &(amc_control_desc){.refresh = do_nothing}).id, "Physics");
    assert_refused(amc_control_add(x, &(amc_control_desc){.state = AMC_ZEROED(int)}).id, "Physics");
    assert_refused(amc_manager_add(&(amc_manager_desc){.refresh = do_nothing}).id, "Physics");
    assert_refused(amc_control_set_input(add_control(x, "plain"), "", 1), "input");
}

static double first_random_number(uint64_t seed) {
    assert_true(driven_open(&(amc_app_desc){.settings.seed = seed}));
    double number = amc_random(0, 1);
    amc_close();
    return number;
}

static void the_seed_decides_the_random_stream(void **state) {
    (void)state;
    assert_true(first_random_number(1) == first_random_number(1));
    assert_true(first_random_number(1) != first_random_number(2));
}

static void random_integers_cover_both_ends_evenly(void **state) {
    (void)state;
    amc_rng rng = {0};
    int counts[6] = {0};
    for (int i = 0; i < 60000; i++) {
        int face = amc_rng_int(&rng, 1, 6);
        assert_in_range(face, 1, 6);
        counts[face - 1]++;
    }
    for (int face = 0; face < 6; face++) assert_in_range(counts[face], 9600, 10400);
    assert_int_not_equal(amc_rng_int(&rng, INT32_MIN, INT32_MAX),
                         amc_rng_int(&rng, INT32_MIN, INT32_MAX));
}

static void a_screenshot_without_a_renderer_fails_before_the_first_frame(void **state) {
    (void)state;
    assert_true(driven_open(&(amc_app_desc){.settings.screenshot = scratch_path("last.png")}));
    assert_refused(amc_frame(), "no renderer");
    assert_int_equal(amc_app_status().frames, 0);
    assert_int_equal(amc_close(), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_run_ends_after_its_frames_or_its_seconds),
        app_test(the_default_clock_is_real_only_with_a_window),
        app_test(frames_follow_the_display_without_drifting),
        app_test(a_failure_stops_with_status_1_and_still_cleans_up),
        app_test(a_screenshot_without_a_renderer_fails_before_the_first_frame),
        app_test(calls_without_an_application_are_refused),
        app_test(a_hook_cannot_run_or_close_its_own_application),
        app_test(a_hook_that_runs_between_frames_cannot_either),
        app_test(a_draw_hook_may_read_the_world_but_not_change_it),
        app_test(a_physics_side_needs_the_physics_manager),
        app_test(the_seed_decides_the_random_stream),
        app_test(random_integers_cover_both_ends_evenly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
