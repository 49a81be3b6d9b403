#include "own_window.h"

#include "renderer.h"

#include <amc/physics.h>

#include <SDL.h>

const amc_display_mode MODES[4] = {{1024, 768, 32}, {800, 600, 16}, {800, 600, 24}, {640, 480}};

tally in_updates;
int pictures;
static amc_control counter;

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

const tally *in_ticks(void) {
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

int open_window(void **state) {
    fixture_start(state);
    in_updates = (tally){0};
    assert_true(amc_open(&(amc_app_desc){
        .initialize = initialize, .update = count_in_update, .draw = count_picture}));
    assert_false(amc_app_settings().headless);
    run_until(SDL_GetKeyboardFocus() == window());
    return 0;
}
