/* amc's own window: its display modes, its mouse and its controllers. */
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

static void initialize_virtual(void *user) {
    (void)user;
    amc_renderer_add(&(amc_renderer_desc){
        .width = 400, .height = 200, .virtual_width = 50, .virtual_height = 50});
}

static void the_mouse_is_in_virtual_units_at_any_size_of_the_window(void **state) {
    (void)state;
    assert_true(amc_open(&(amc_app_desc){.initialize = initialize_virtual}));
    SDL_Window *window = amc_renderer_of(amc_current_app())->window.sdl;
    run_until(SDL_GetKeyboardFocus() == window);
    SDL_WarpMouseInWindow(window, 140, 80);
    run_until(amc_input_mouse().x == 10 && amc_input_mouse().y == 20);
    SDL_SetWindowSize(window, 100, 300);
    run_until(amc_app_window_size(amc_current_app()).y == 300);
    SDL_WarpMouseInWindow(window, 60, 90);
    run_until(amc_input_mouse().x == 30 && amc_input_mouse().y == -5);
    assert_near(amc_window_size().x, 50, 0);
}

static void a_hidden_cursor_comes_back_when_the_window_closes(void **state) {
    (void)state;
    assert_int_equal(SDL_InitSubSystem(SDL_INIT_VIDEO), 0);
    for (int i = 0; i < 3; i++) {
        assert_true(amc_window_show_cursor(i == 1));
        assert_int_equal(SDL_ShowCursor(SDL_QUERY), i == 1);
    }
    assert_int_equal(amc_close(), 0);
    assert_int_equal(SDL_ShowCursor(SDL_QUERY), SDL_ENABLE);
    SDL_Quit();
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
        app_test(the_mouse_is_in_virtual_units_at_any_size_of_the_window),
        window_test(a_hidden_cursor_comes_back_when_the_window_closes),
    };
    return cmocka_run_group_tests(tests, open_display, virtual_display_teardown);
}
