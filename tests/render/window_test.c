/* amc's own window: its display modes and its controllers. */
#include "own_window.h"
#include "stage.h"

#include "platform/virtual_display.h"
#include "renderer.h"

static void the_first_mode_of_the_list_that_is_offered_is_chosen(void **state) {
    (void)state;
    const SDL_DisplayMode offered[] = {{SDL_PIXELFORMAT_RGB888, 640, 480},
                                       {SDL_PIXELFORMAT_RGB565, 1024, 768},
                                       {SDL_PIXELFORMAT_RGB888, 800, 600},
                                       {SDL_PIXELFORMAT_RGB565, 800, 600},
                                       {SDL_PIXELFORMAT_RGB888, 1024, 768}};
    const int chosen_among_first[] = {-1, 0, 0, 2, 3, 4};
    for (int count = 0; count <= 5; count++)
        assert_int_equal(amc_choose_mode(MODES, SDL_arraysize(MODES), offered, count),
                         chosen_among_first[count]);
}

static SDL_Joystick *plug_in_a_controller(void) {
    int device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MAX, 0);
    SDL_Joystick *joystick = SDL_JoystickOpen(device);
    assert_non_null(joystick);
    run_frames(2);
    return joystick;
}

static void controllers_are_numbered_as_they_come_and_let_go_when_they_leave(void **state) {
    (void)state;
    if (SDL_NumJoysticks()) skip();
    SDL_Joystick *first = plug_in_a_controller(), *second = plug_in_a_controller();
    SDL_JoystickSetVirtualButton(first, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, 1);
    SDL_JoystickSetVirtualButton(second, SDL_CONTROLLER_BUTTON_Y, 1);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTY, -32768);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_RIGHTX, -32768);
    SDL_JoystickSetVirtualAxis(second, SDL_CONTROLLER_AXIS_LEFTX, 2000);
    run_until(in_ticks()->presses[AMC_PAD_BUTTON(1, AMC_PAD_Y)]);
    assert_true(amc_input_held(AMC_PAD_RIGHT));
    assert_false(amc_input_held(AMC_PAD_Y));
    assert_near(amc_input_axis(AMC_PAD_AXIS(1, AMC_AXIS_LEFT_Y)), 1, 0);
    assert_near(amc_input_axis(AMC_PAD_AXIS(1, AMC_AXIS_RIGHT_X)), -1, 0);
    assert_near(amc_input_axis(AMC_PAD_AXIS(1, AMC_AXIS_LEFT_X)), 0, 0);

    skip_unless_sdl_can_detach();
    SDL_JoystickDetachVirtual(0);
    run_until(!amc_input_held(AMC_PAD_RIGHT));
    assert_true(amc_input_held(AMC_PAD_BUTTON(1, AMC_PAD_Y)));
    SDL_JoystickClose(first);
    SDL_JoystickClose(second);
}

static int open_display(void **state) {
    (void)state;
    virtual_display_open("900x700x24", true);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_mode_of_the_list_that_is_offered_is_chosen),
        window_test(controllers_are_numbered_as_they_come_and_let_go_when_they_leave),
    };
    return cmocka_run_group_tests(tests, open_display, virtual_display_teardown);
}
