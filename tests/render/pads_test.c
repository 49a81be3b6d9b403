/* Controllers and typed text, in a host that lends its renderer and passes on its events. */
#include "stage.h"

enum { MOST_ATTACHED = AMC_MAX_PADS + 2 };

static SDL_Joystick *attached[MOST_ATTACHED];
static int attached_count;

static SDL_Joystick *attach(void) {
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *joystick = SDL_JoystickOpen(device);
    assert_non_null(joystick);
    return attached[attached_count++] = joystick;
}

static void run_host_frame(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) assert_true(amc_sdl_event(&event));
    run_frames(1);
}

static void drop_events(void) {
    for (SDL_Event event; SDL_PollEvent(&event);) continue;
}

static int start_controllers(void **state) {
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    assert_int_equal(SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER), 0);
    return fixture_start(state);
}

static int stop_controllers(void **state) {
    int status = fixture_stop(state);
    while (attached_count) SDL_JoystickClose(attached[--attached_count]);
    for (int device = SDL_NumJoysticks(); device--;) SDL_JoystickDetachVirtual(device);
    SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    return status;
}

static void one_that_was_attached_earlier_works_in_each_application(void **state) {
    if (SDL_NumJoysticks()) skip();
    SDL_Joystick *pad = attach();
    drop_events();
    for (int application = 0; application < 2; application++) {
        assert_int_equal(stage_open(state), 0);
        for (int i = 0; i < 2; i++) {
            SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, i == 0);
            run_host_frame();
            assert_int_equal(amc_input_held(AMC_PAD_A), i == 0);
        }
        assert_int_equal(amc_close(), 0);
    }
}

static void what_it_held_before_the_application_opened_is_held(void **state) {
    if (SDL_NumJoysticks()) skip();
    SDL_Joystick *pad = attach();
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_B, 1);
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, 32767);
    drop_events();
    assert_int_equal(stage_open(state), 0);
    run_host_frame();
    assert_int_equal(amc_input_pressed(AMC_PAD_B), 1);
    assert_near(amc_input_axis(AMC_AXIS_LEFT_X), 1, 0);
}

static void those_that_wait_take_freed_places_in_turn(void **state) {
    skip_unless_sdl_can_detach();
    if (SDL_NumJoysticks()) skip();
    assert_int_equal(stage_open(state), 0);
    /* Each controller holds down the button that has its own number. */
    for (int i = 0; i < MOST_ATTACHED; i++) {
        SDL_JoystickSetVirtualButton(attach(), i, 1);
        run_host_frame();
    }
    const int holders[][AMC_MAX_PADS] = {{0, 1, 2, 3}, {0, 4, 2, 3}, {0, 4, 5, 3}};
    for (size_t left = 0; left < SDL_arraysize(holders); left++) {
        /* SDL renumbers the devices, so this detaches the second controller and then the third. */
        if (left) assert_int_equal(SDL_JoystickDetachVirtual(1), 0);
        run_host_frame();
        for (int pad = 0; pad < AMC_MAX_PADS; pad++) {
            for (int i = 0; i < MOST_ATTACHED; i++)
                assert_int_equal(amc_input_held(AMC_PAD_BUTTON(pad, AMC_PAD_A + i)),
                                 holders[left][pad] == i);
        }
    }
}

static void pass_typing(void) {
    SDL_Event text = {.text = {SDL_TEXTINPUT, .text = "a\t\xff\xe6\x97\xa5\xe6"
                                                      "b"}};
    SDL_Event erase = {.key = {SDL_KEYDOWN, .repeat = 1, .keysym.sym = SDLK_BACKSPACE}};
    assert_true(amc_sdl_event(&text) && amc_sdl_event(&erase));
    run_frames(1);
}

static void a_hosts_text_is_taken_once_it_is_asked_for_and_only_if_printable(void **state) {
    (void)state;
    pass_typing();
    assert_string_equal(amc_input_text(), "");
    pass_typing();
    char field[16] = "";
    amc_input_edit(field, sizeof field);
    assert_string_equal(field, "a\xe6\x97\xa5");
}

#define pad_test(test) cmocka_unit_test_setup_teardown(test, start_controllers, stop_controllers)

int main(void) {
    const struct CMUnitTest tests[] = {
        pad_test(one_that_was_attached_earlier_works_in_each_application),
        pad_test(what_it_held_before_the_application_opened_is_held),
        pad_test(those_that_wait_take_freed_places_in_turn),
        stage_test(a_hosts_text_is_taken_once_it_is_asked_for_and_only_if_printable),
    };
    return run_in_software(tests);
}
