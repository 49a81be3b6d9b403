/* amc's own window on a real X server, with real keys and clicks. */
#include "stage.h"

#include "renderer.h"
#include "support/program.h"
#include "support/virtual_display.h"

#include <amc/physics.h>

#include <SDL.h>

/* The server answers when it does, so this is a limit and not an expectation. */
enum { MOST_FRAMES = 3000 };

#define run_until(condition)                                              \
    for (int frames_run = 0; !(condition); frames_run++) {                \
        if (frames_run == MOST_FRAMES) fail_msg("never: %s", #condition); \
        run_frames(1);                                                    \
    }

#define xdotool(...) assert_int_equal(program_run(&tool, "xdotool", __VA_ARGS__), 0)

static const amc_display_mode MODES[] = {
    {1024, 768, 32}, {800, 600, 16}, {800, 600, 24}, {640, 480}};

typedef struct tally {
    int presses[AMC_BUTTON_COUNT], releases[AMC_BUTTON_COUNT];
    double wheel;
} tally;

static program tool;
static tally in_updates;
static amc_control counter;
static int pictures;

static void count_input(tally *counts) {
    for (amc_button button = 0; button < AMC_BUTTON_COUNT; button++) {
        counts->presses[button] += amc_input_pressed(button);
        counts->releases[button] += amc_input_released(button);
    }
    counts->wheel += amc_input_wheel().y;
}

static void count_in_update(void *user, double dt) {
    (void)user, (void)dt;
    count_input(&in_updates);
}

static void count_in_tick(amc_tick *tick) {
    count_input(amc_tick_state(tick));
}

static const tally *in_ticks(void) {
    return amc_control_state(counter);
}

static void count_picture(void *user) {
    (void)user;
    pictures++;
}

static void initialize(void *user) {
    (void)user;
    amc_physics_add(NULL);
    amc_renderer_add(&(amc_renderer_desc){"amc under test", 320, 200, .modes = MODES,
                                          .mode_count = SDL_arraysize(MODES)});
    counter =
        amc_control_add(amc_controlee_add(amc_manager_add(NULL), NULL),
                        &(amc_control_desc){.refresh = count_in_tick, .state = AMC_ZEROED(tally)});
}

static SDL_Window *window(void) {
    return amc_renderer_of(amc_current_app())->window.sdl;
}

static int open_window(void **state) {
    fixture_start(state);
    in_updates = (tally){0};
    assert_true(amc_open(&(amc_app_desc){
        .initialize = initialize, .update = count_in_update, .draw = count_picture}));
    assert_false(amc_app_settings().headless);
    run_until(SDL_GetKeyboardFocus() == window());
    return 0;
}

static void real_keys_and_clicks_reach_updates_and_ticks_once_each(void **state) {
    (void)state;
    xdotool("getactivewindow", "mousemove", "--window", "%1", "30", "40", "click", "--repeat", "2",
            "--delay", "1", "1", "click", "3", "click", "4");
    /* Any faster, and SDL takes a repeated key for one that is held. */
    xdotool("key", "--delay", "30", "a", "a", "a", "Left", "F12", "Return", "keydown", "space");
    run_until(in_ticks()->presses[AMC_KEY_SPACE]);
    assert_true(amc_input_held(AMC_KEY_SPACE));
    assert_near(amc_input_mouse().x, 30, 0);
    assert_near(amc_input_mouse().y, 40, 0);
    xdotool("keyup", "space");
    run_until(in_ticks()->releases[AMC_KEY_SPACE]);

    const int expected[AMC_BUTTON_COUNT] = {
        [AMC_MOUSE_LEFT] = 2, [AMC_MOUSE_RIGHT] = 1, [AMC_KEY_A] = 3,    [AMC_KEY_LEFT] = 1,
        [AMC_KEY_F12] = 1,    [AMC_KEY_ENTER] = 1,   [AMC_KEY_SPACE] = 1};
    assert_memory_equal(in_updates.presses, expected, sizeof expected);
    assert_memory_equal(in_updates.releases, expected, sizeof expected);
    assert_memory_equal(in_ticks()->presses, expected, sizeof expected);
    assert_near(in_updates.wheel, 1, 0);
    assert_near(in_ticks()->wheel, 1, 0);
}

static void resizing_minimising_and_closing_are_obeyed(void **state) {
    (void)state;
    xdotool("getactivewindow", "windowsize", "400", "300");
    run_until(amc_window_size().x == 400 && amc_window_size().y == 300);
    assert_true(amc_window_set_title("renamed"));
    xdotool("getactivewindow", "getwindowname");
    assert_string_equal(tool.out, "renamed\n");

    xdotool("getactivewindow", "windowminimize");
    run_until(amc_app_display(amc_current_app())->minimized);
    int before = pictures;
    run_frames(3);
    assert_int_equal(pictures, before);
    xdotool("search", "--name", "renamed", "windowactivate");
    run_until(pictures > before && SDL_GetKeyboardFocus());

    xdotool("key", "alt+F4");
    for (int frames = 0; amc_frame(); frames++) assert_true(frames < MOST_FRAMES);
    assert_int_equal(amc_close(), 0);
}

static void assert_desktop_is(const char *size) {
    assert_int_equal(program_run(&tool, "xrandr"), 0);
    assert_contains(tool.out, size);
}

static void fullscreen_takes_a_listed_mode_and_gives_the_desktop_back(void **state) {
    (void)state;
    assert_true(amc_window_set_fullscreen(true));
    run_until(amc_window_size().x == 640 && amc_window_size().y == 480);
    assert_desktop_is("current 640 x 480");
    assert_true(amc_window_set_fullscreen(false));
    run_until(amc_window_size().x == 320 && amc_window_size().y == 200);
    assert_desktop_is("current 900 x 700");

    assert_true(amc_window_set_fullscreen(true));
    run_until(amc_window_size().x == 640);
    assert_int_equal(amc_close(), 0);
    assert_desktop_is("current 900 x 700");
    assert_int_equal(log_remarks(), 0);
}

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
    return program_run(&tool, "xrandr", "--newmode", "vga", "25", "640", "656", "752", "800", "480",
                       "490", "492", "525") ||
           program_run(&tool, "xrandr", "--addmode", "screen", "vga");
}

#define window_test(test) cmocka_unit_test_setup_teardown(test, open_window, fixture_stop)

int main(void) {
    const struct CMUnitTest tests[] = {
        window_test(real_keys_and_clicks_reach_updates_and_ticks_once_each),
        window_test(resizing_minimising_and_closing_are_obeyed),
        window_test(fullscreen_takes_a_listed_mode_and_gives_the_desktop_back),
        cmocka_unit_test(the_first_mode_of_the_list_that_is_offered_is_chosen),
        window_test(controllers_are_numbered_as_they_come_and_let_go_when_they_leave),
    };
    return cmocka_run_group_tests(tests, open_display, virtual_display_teardown);
}
