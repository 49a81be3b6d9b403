/* The public calls of <amc/input.h>. */
#include "app/harness.h"

/* Returns the calling side's input. Outside an Application it logs an error, and shows no input. */
static const amc_input_state *visible_state(const char *function) {
    static const amc_input_state nothing;
    const amc_tick *tick = amc_current_tick();
    if (tick) return &tick->input.state;
    const amc_app *app = amc_app_get(function, AMC_READ);
    return app ? &app->game->input.state : &nothing;
}

/* Checks a button that the program asks about, and lets amc-stress know of it. */
static bool ask_about(const char *function, amc_button button) {
    if (!amc_input_check_button(function, button)) return false;
    amc_harness_note_button(amc_current_app(), button);
    return true;
}

bool amc_input_held(amc_button button) {
    return ask_about(__func__, button) && visible_state(__func__)->held[button];
}

int amc_input_pressed(amc_button button) {
    return ask_about(__func__, button) ? visible_state(__func__)->presses[button] : 0;
}

int amc_input_released(amc_button button) {
    return ask_about(__func__, button) ? visible_state(__func__)->releases[button] : 0;
}

amc_vec2 amc_input_mouse(void) {
    return visible_state(__func__)->mouse;
}

amc_vec2 amc_input_wheel(void) {
    return visible_state(__func__)->wheel;
}

double amc_input_axis(amc_axis axis) {
    if (!amc_input_check_axis(__func__, axis)) return 0;
    amc_harness_note_axis(amc_current_app(), axis);
    return visible_state(__func__)->axes[axis];
}

int amc_input_consume(amc_button button) {
    amc_app *app = amc_app_get(__func__, AMC_CHANGE);
    if (!app || !ask_about(__func__, button) || button == AMC_BUTTON_NONE) return 0;
    amc_input *input = &app->game->input;
    int presses = input->state.presses[button];
    input->state.presses[button] = input->state.releases[button] = 0;
    input->consumed[button] = true;
    return presses;
}

bool amc_input_inject(const amc_input_event *event) {
    amc_app *app = amc_app_get(__func__, AMC_EXTEND);
    return app && amc_check_given(__func__, "event", event) &&
           amc_input_feed(__func__, &app->game->input, event);
}
