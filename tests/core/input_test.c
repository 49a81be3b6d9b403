#include "things.h"

static void (*in_update)(void);

static void update(void *user, double dt) {
    (void)user, (void)dt;
    if (in_update) in_update();
    journal("%d/%d/%s", amc_input_pressed(AMC_KEY_A), amc_input_released(AMC_KEY_A),
            amc_input_held(AMC_KEY_A) ? "down" : "up");
}

static void open_watching_a(void (*action)(void)) {
    in_update = action;
    assert_true(driven_open(&(amc_app_desc){.update = update}));
}

static void send_a(amc_input_type type) {
    assert_true(amc_input_inject(&(amc_input_event){.type = type, .button = AMC_KEY_A}));
}

static void an_edge_lasts_one_frame_and_a_hold_until_its_release(void **state) {
    (void)state;
    open_watching_a(NULL);
    send_a(AMC_INPUT_PRESS);
    run_frames(2);
    send_a(AMC_INPUT_RELEASE);
    run_frames(2);
    assert_journal("1/0/down 0/0/down 0/1/up 0/0/up");
}

static void every_edge_between_two_frames_is_counted(void **state) {
    (void)state;
    open_watching_a(NULL);
    for (int i = 0; i < 4; i++) send_a(i % 2 ? AMC_INPUT_RELEASE : AMC_INPUT_PRESS);
    run_frames(1);
    assert_journal("2/2/up");
}

static void consume_a(void) {
    journal("took %d", amc_input_consume(AMC_KEY_A));
}

static void a_consumed_press_is_not_seen_again(void **state) {
    (void)state;
    open_watching_a(consume_a);
    send_a(AMC_INPUT_PRESS);
    send_a(AMC_INPUT_RELEASE);
    run_frames(2);
    assert_journal("took 1 0/0/up took 0 0/0/up");
}

static void read_pointing_devices(void) {
    journal("mouse %g wheel %g axis %g", amc_input_mouse().x, amc_input_wheel().y,
            amc_input_axis(AMC_AXIS_LEFT_Y));
}

static void the_wheel_adds_up_for_a_frame_while_the_mouse_and_axes_stay(void **state) {
    (void)state;
    open_watching_a(read_pointing_devices);
    for (int i = 1; i <= 2; i++) {
        amc_input_inject(&(amc_input_event){.type = AMC_INPUT_MOUSE, .value = {10 * i, 0}});
        amc_input_inject(&(amc_input_event){.type = AMC_INPUT_WHEEL, .value = {0, i}});
        amc_input_inject(&(amc_input_event){
            .type = AMC_INPUT_AXIS, .axis = AMC_AXIS_LEFT_Y, .value.x = i / 4.0});
    }
    run_frames(2);
    assert_journal("mouse 20 wheel 3 axis 0.5 0/0/up mouse 20 wheel 0 axis 0.5 0/0/up");
}

static void bad_events_and_buttons_are_refused(void **state) {
    (void)state;
    open_empty_app();
    const amc_input_event bad[] = {
        {0},
        {.type = AMC_INPUT_PRESS, .button = AMC_BUTTON_COUNT},
        {.type = AMC_INPUT_AXIS, .axis = AMC_AXIS_COUNT},
        {.type = AMC_INPUT_MOUSE, .value.y = (double)NAN},
    };
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_refused(amc_input_inject(&bad[i]), "amc_input_inject");
    assert_refused(amc_input_inject(NULL), "amc_input_inject");
    assert_refused(amc_input_held(AMC_BUTTON_COUNT), "amc_input_held");
    assert_refused(amc_input_pressed((amc_button)-1), "amc_input_pressed");
}

static void a_frame_takes_a_bounded_number_of_events(void **state) {
    (void)state;
    open_watching_a(NULL);
    for (int i = 0; i < 65536; i++) send_a(i % 2 ? AMC_INPUT_RELEASE : AMC_INPUT_PRESS);
    assert_refused(amc_input_inject(&(amc_input_event){.type = AMC_INPUT_WHEEL}),
                   "amc_input_inject");
    run_frames(1);
    assert_journal("32768/32768/up");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(an_edge_lasts_one_frame_and_a_hold_until_its_release),
        app_test(every_edge_between_two_frames_is_counted),
        app_test(a_consumed_press_is_not_seen_again),
        app_test(the_wheel_adds_up_for_a_frame_while_the_mouse_and_axes_stay),
        app_test(bad_events_and_buttons_are_refused),
        app_test(a_frame_takes_a_bounded_number_of_events),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
