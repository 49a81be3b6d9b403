#include "things.h"

#include <amc/action.h>
#include <amc/internal/utf8.h>

#include <stdio.h>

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
        {.type = AMC_INPUT_TEXT},
        {.type = AMC_INPUT_TEXT, .character = '\n'},
        {.type = AMC_INPUT_TEXT, .character = 0xDC00},
        {.type = AMC_INPUT_TEXT, .character = 0x110000},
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

static void type_in_one_frame(const char *text) {
    while (*text)
        assert_true(amc_input_inject(
            &(amc_input_event){AMC_INPUT_TEXT, .character = amc_utf8_decode(&text)}));
    run_frames(1);
}

static void typed_text_lasts_one_frame_and_has_no_backspace(void **state) {
    (void)state;
    open_empty_app();
    type_in_one_frame("aé\b日😀");
    assert_string_equal(amc_input_text(), "aé日😀");
    run_frames(1);
    assert_string_equal(amc_input_text(), "");
}

static void a_field_gains_and_loses_only_whole_characters(void **state) {
    (void)state;
    open_empty_app();
    char field[6] = "Zoë";
    type_in_one_frame("日!?");
    assert_true(amc_input_edit(field, sizeof field));
    assert_string_equal(field, "Zoë!");
    assert_false(amc_input_edit(field, sizeof field));
    type_in_one_frame("\b\bx\b日");
    assert_true(amc_input_edit(field, sizeof field));
    assert_string_equal(field, "Zo日");
    type_in_one_frame("\b\b\b\b\b");
    assert_true(amc_input_edit(field, sizeof field));
    assert_string_equal(field, "");
    assert_refused(amc_input_edit((char[]){'a', 'b'}, 2), "ends within its 2 bytes");
}

static void every_character_survives_utf8_and_no_broken_form_passes(void **state) {
    (void)state;
    for (uint32_t character = 1; character <= 0x10FFFF; character += 1 + character / 2048) {
        char bytes[AMC_UTF8_LONGEST + 1] = "";
        const char *end = bytes + amc_utf8_encode(character, bytes), *next = bytes;
        bool is_surrogate = character >> 11 == 0xD800 >> 11;
        assert_int_equal(amc_utf8_decode(&next), is_surrogate ? AMC_UTF8_INVALID : character);
        assert_ptr_equal(next, end);
    }
    const char *broken[] = {"\x80", "\xc0\xaf", "\xe2\x82", "\xf4\x90\x80\x80", "\xff\x80\x80\x80"};
    for (size_t i = 0; i < sizeof broken / sizeof *broken; i++)
        assert_int_equal(amc_utf8_decode(&broken[i]), AMC_UTF8_INVALID);
}

static void tilt(amc_axis axis, double value) {
    assert_true(
        amc_input_inject(&(amc_input_event){AMC_INPUT_AXIS, .axis = axis, .value.x = value}));
    run_frames(1);
}

static void two_actions_steer_by_a_stick_past_its_dead_zone(void **state) {
    (void)state;
    open_empty_app();
    amc_axis axis = AMC_PAD_AXIS(3, AMC_AXIS_LEFT_X);
    amc_action_bind("left", &(amc_action_desc){{AMC_KEY_A, AMC_AXIS_MINUS(axis)}, 0.25});
    amc_action_bind("right", &(amc_action_desc){{AMC_AXIS_PLUS(axis)}, 0.25});
    const double steering[][2] = {{0.25, 0}, {0.625, 0.5}, {-0.625, -0.5}, {1, 1}, {-0.1, 0}};
    for (size_t i = 0; i < sizeof steering / sizeof *steering; i++) {
        tilt(axis, steering[i][0]);
        assert_near(amc_action_value("right") - amc_action_value("left"), steering[i][1], 0);
    }
}

static void a_menu_learns_names_and_binds_what_was_pressed(void **state) {
    (void)state;
    open_empty_app();
    assert_int_equal(amc_input_any_pressed(), 0);
    tilt(AMC_PAD_AXIS(1, AMC_AXIS_RIGHT_TRIGGER), 1);
    amc_input_source chosen = amc_input_any_pressed();
    assert_string_equal(amc_input_name(chosen), "Pad 2 Right Trigger");
    assert_true(amc_action_bind("fire", &(amc_action_desc){{0, chosen}}));
    assert_int_equal(amc_action_binding("fire").sources[1], chosen);
    assert_true(amc_action_held("fire"));
    assert_int_equal(amc_input_swallow(chosen), 1);
    assert_false(amc_action_held("fire"));
    assert_int_equal(amc_input_any_pressed(), 0);

    send_a(AMC_INPUT_PRESS);
    amc_action_bind("fire", &(amc_action_desc){{AMC_KEY_A}});
    run_frames(1);
    assert_int_equal(amc_input_any_pressed(), AMC_KEY_A);
    assert_int_equal(amc_action_swallow("fire"), 1);
}

static void the_names_line_up_with_the_buttons(void **state) {
    (void)state;
    const amc_input_source sources[] = {AMC_KEY_0,
                                        AMC_KEY_BACKSLASH,
                                        AMC_KEY_F12,
                                        AMC_KEY_UP,
                                        98,
                                        115,
                                        200,
                                        AMC_KEY_RIGHT_SUPER,
                                        AMC_MOUSE_BACK,
                                        AMC_PAD_BUTTON(3, AMC_PAD_RIGHT),
                                        AMC_AXIS_MINUS(AMC_AXIS_RIGHT_Y)};
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++)
        journal("%s,", amc_input_name(sources[i]));
    assert_journal(
        "0, \\, F12, Up, Keypad 0, F24, Other key, Right Super, Mouse Back, Pad 4 Right, "
        "Pad Right Stick Down,");
    assert_string_equal(amc_input_name(0), "");
}

static void bad_actions_are_refused_and_change_nothing(void **state) {
    (void)state;
    open_empty_app();
    assert_true(amc_action_bind("jump", &(amc_action_desc){{AMC_KEY_A}}));
    assert_refused(amc_action_bind("jump", &(amc_action_desc){{0, AMC_BUTTON_COUNT}}),
                   "sources[1]");
    assert_refused(amc_action_bind("jump", &(amc_action_desc){.dead_zone = 1}), "dead_zone");
    assert_int_equal(amc_action_binding("jump").sources[0], AMC_KEY_A);
    assert_refused(amc_action_bind("", NULL), "the length of name");
    assert_refused(amc_action_bind("new", &(amc_action_desc){{-1}}), "sources[0]");
    assert_refused(amc_action_held("new"), "no action is named \"new\"");
    assert_refused(amc_action_pressed(NULL), "name is null");
    assert_refused(*amc_input_name(AMC_AXIS_PLUS(AMC_AXIS_COUNT)), "amc_input_name");

    for (int i = 1; i < AMC_MAX_ACTIONS; i++) {
        char name[16];
        snprintf(name, sizeof name, "%d", i);
        assert_true(amc_action_bind(name, NULL));
    }
    assert_refused(amc_action_bind("new", NULL), "the number of actions");
    assert_true(amc_action_bind("jump", NULL));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        app_test(an_edge_lasts_one_frame_and_a_hold_until_its_release),
        app_test(every_edge_between_two_frames_is_counted),
        app_test(a_consumed_press_is_not_seen_again),
        app_test(the_wheel_adds_up_for_a_frame_while_the_mouse_and_axes_stay),
        app_test(bad_events_and_buttons_are_refused),
        app_test(a_frame_takes_a_bounded_number_of_events),
        app_test(typed_text_lasts_one_frame_and_has_no_backspace),
        app_test(a_field_gains_and_loses_only_whole_characters),
        app_test(every_character_survives_utf8_and_no_broken_form_passes),
        app_test(two_actions_steer_by_a_stick_past_its_dead_zone),
        app_test(a_menu_learns_names_and_binds_what_was_pressed),
        app_test(the_names_line_up_with_the_buttons),
        app_test(bad_actions_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
