/* After a restore the game catches up with the devices, which have not gone back. */
#include "scene.h"

#include <amc/internal/display.h>

static void feed(amc_input_event event) {
    assert_true(amc_app_feed_input(__func__, amc_current_app(), &event));
}

/* The ticks count the presses and releases of Space and of the action, and say what is held. */
typedef struct seen {
    int presses, releases, held;
} seen;

static void look(seen *sum) {
    sum->presses += amc_input_pressed(AMC_KEY_SPACE) + amc_action_pressed("fire");
    sum->releases += amc_input_released(AMC_KEY_SPACE) + amc_action_released("fire");
    sum->held = amc_input_held(AMC_KEY_SPACE) + amc_action_held("fire");
}

static void look_in_tick(amc_tick *tick) {
    look(amc_tick_state(tick));
}

static void look_in_frame(amc_control self, double dt) {
    (void)dt;
    look(amc_control_data(self));
}

static amc_control watcher;

static void add_watcher(void *unused) {
    scene_add(unused);
    amc_action_bind("fire", &(amc_action_desc){{AMC_KEY_SPACE, AMC_AXIS_PLUS(AMC_AXIS_LEFT_X)}});
    watcher = amc_control_add(amc_controlee_add(scene_manager(), NULL),
                              &(amc_control_desc){.data = AMC_ZEROED(seen),
                                                  .state = AMC_ZEROED(seen),
                                                  .update = look_in_frame,
                                                  .refresh = look_in_tick});
}

static void assert_both_sides_come_to_see(seen expected) {
    run_frames(4);
    assert_memory_equal(amc_control_data(watcher), &expected, sizeof expected);
    assert_memory_equal(amc_control_state(watcher), &expected, sizeof expected);
}

static void a_key_that_went_down_since_is_held_but_not_pressed(void **state) {
    (void)state;
    assert_true(amc_open(&(amc_app_desc){add_watcher}));
    amc_snapshot then = amc_snapshot_take();
    feed((amc_input_event){AMC_INPUT_PRESS, AMC_KEY_SPACE});
    assert_both_sides_come_to_see((seen){.presses = 2, .held = 2});
    for (int i = 0; i < 2; i++) {
        assert_true(amc_snapshot_restore(then));
        assert_both_sides_come_to_see((seen){.held = 2});
    }
}

static void a_key_that_went_up_since_is_released(void **state) {
    (void)state;
    assert_true(amc_open(&(amc_app_desc){add_watcher}));
    feed((amc_input_event){AMC_INPUT_PRESS, AMC_KEY_SPACE});
    run_frames(4);
    amc_snapshot then = amc_snapshot_take();
    feed((amc_input_event){AMC_INPUT_FOCUS_LOST});
    run_frames(1);
    feed((amc_input_event){AMC_INPUT_FOCUS_GAINED});
    assert_true(amc_snapshot_restore(then));
    assert_both_sides_come_to_see((seen){.presses = 2, .releases = 2});
}

static void sticks_the_mouse_the_focus_and_the_window_stay_as_they_are(void **state) {
    (void)state;
    assert_true(amc_open(&(amc_app_desc){add_watcher}));
    amc_snapshot then = amc_snapshot_take();
    feed((amc_input_event){AMC_INPUT_AXIS, .axis = AMC_AXIS_LEFT_X, .value.x = 0.9});
    feed((amc_input_event){AMC_INPUT_MOUSE, .value = {3, 4}});
    feed((amc_input_event){AMC_INPUT_RESIZE, .value = {50, 60}});
    feed((amc_input_event){AMC_INPUT_FOCUS_LOST});
    run_frames(1);
    assert_true(amc_snapshot_restore(then));
    assert_both_sides_come_to_see((seen){.held = 1});
    assert_true(amc_input_axis(AMC_AXIS_LEFT_X) == 0.9 && amc_input_mouse().y == 4);
    assert_true(amc_app_window_size(amc_current_app()).x == 50 && !amc_input_focused());
}

static void injected_input_goes_back_with_the_game(void **state) {
    (void)state;
    assert_true(amc_open(&(amc_app_desc){add_watcher}));
    amc_snapshot then = amc_snapshot_take();
    amc_input_inject(&(amc_input_event){AMC_INPUT_PRESS, AMC_KEY_SPACE});
    run_frames(1);
    assert_true(amc_snapshot_restore(then));
    assert_both_sides_come_to_see((seen){0});
}

/* A program that lends its renderer hands the events over between frames, as these two do. */

static void a_press_that_no_frame_has_seen_outlasts_a_restore(void **state) {
    (void)state;
    assert_true(amc_open(&(amc_app_desc){add_watcher}));
    amc_snapshot then = amc_snapshot_take();
    feed((amc_input_event){AMC_INPUT_PRESS, AMC_KEY_SPACE});
    feed((amc_input_event){AMC_INPUT_RELEASE, AMC_KEY_SPACE});
    assert_true(amc_snapshot_restore(then) && amc_snapshot_restore(then));
    assert_both_sides_come_to_see((seen){.presses = 2, .releases = 2});
}

static void a_press_that_waited_as_the_snapshot_was_taken_does_not_come_again(void **state) {
    (void)state;
    assert_true(amc_open(&(amc_app_desc){add_watcher}));
    amc_input_inject(&(amc_input_event){AMC_INPUT_PRESS, AMC_KEY_A});
    feed((amc_input_event){AMC_INPUT_PRESS, AMC_KEY_SPACE});
    amc_input_inject(&(amc_input_event){AMC_INPUT_PRESS, AMC_KEY_B});
    amc_snapshot then = amc_snapshot_take();
    assert_both_sides_come_to_see((seen){.presses = 2, .held = 2});
    assert_true(amc_snapshot_restore(then));
    assert_both_sides_come_to_see((seen){.held = 2});
    assert_true(amc_input_held(AMC_KEY_A) && amc_input_held(AMC_KEY_B));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(a_key_that_went_down_since_is_held_but_not_pressed),
        app_test(a_key_that_went_up_since_is_released),
        app_test(a_press_that_no_frame_has_seen_outlasts_a_restore),
        app_test(a_press_that_waited_as_the_snapshot_was_taken_does_not_come_again),
        app_test(sticks_the_mouse_the_focus_and_the_window_stay_as_they_are),
        app_test(injected_input_goes_back_with_the_game),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
