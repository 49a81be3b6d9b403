/* amc's own window on a real X server, with real keys and clicks. */
#include "platform/virtual_display.h"
#include "render/own_window.h"
#include "renderer.h"
#include "support/program.h"

#include <SDL.h>

#define xdotool(...) assert_int_equal(program_run(&tool, "xdotool", __VA_ARGS__), 0)

static program tool;

static void real_keys_and_clicks_reach_updates_and_ticks_once_each(void **state) {
    (void)state;
    xdotool("getwindowfocus", "mousemove", "--window", "%1", "30", "40", "click", "--repeat", "2",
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

static bool edit_until(char field[16], const char *wanted) {
    amc_input_edit(field, 16);
    return strcmp(field, wanted) == 0;
}

static void real_typing_and_a_held_backspace_edit_a_field(void **state) {
    (void)state;
    char field[16] = "";
    assert_false(SDL_IsTextInputActive());
    amc_input_edit(field, sizeof field);
    run_frames(1);
    xdotool("type", "--delay", "30", "Zo 7!");
    run_until(edit_until(field, "Zo 7!"));
    xdotool("keydown", "BackSpace");
    run_until(edit_until(field, ""));
    xdotool("keyup", "BackSpace");
    run_until(in_updates.releases[AMC_KEY_BACKSPACE]);
    run_until(!SDL_IsTextInputActive());
}

static void resizing_minimising_and_closing_are_obeyed(void **state) {
    (void)state;
    xdotool("getwindowfocus", "windowsize", "400", "300");
    run_until(amc_window_size().x == 400 && amc_window_size().y == 300);
    assert_true(amc_window_set_title("renamed"));
    xdotool("getwindowfocus", "getwindowname");
    assert_string_equal(tool.out, "renamed\n");

    xdotool("getwindowfocus", "windowminimize");
    run_until(amc_app_display(amc_current_app())->minimized && !amc_input_focused());
    int before = pictures;
    run_frames(3);
    assert_int_equal(pictures, before);
    xdotool("search", "--name", "renamed", "windowactivate");
    run_until(pictures > before && SDL_GetKeyboardFocus() && amc_input_focused());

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

static int open_display(void **state) {
    (void)state;
    virtual_display_open("900x700x24", true);
    return program_run(&tool, "xrandr", "--newmode", "vga", "25", "640", "656", "752", "800", "480",
                       "490", "492", "525") ||
           program_run(&tool, "xrandr", "--addmode", "screen", "vga");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        window_test(real_keys_and_clicks_reach_updates_and_ticks_once_each),
        window_test(real_typing_and_a_held_backspace_edit_a_field),
        window_test(resizing_minimising_and_closing_are_obeyed),
        window_test(fullscreen_takes_a_listed_mode_and_gives_the_desktop_back),
    };
    return cmocka_run_group_tests(tests, open_display, virtual_display_teardown);
}
