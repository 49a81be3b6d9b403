/* The public calls of <amc/input.h> and <amc/action.h>. */
#include "app/harness.h"

#include <string.h>

/* Returns the calling side's input. Outside an Application it logs an error, and returns null. */
static const amc_input_state *get_state(const char *function) {
    const amc_tick *tick = amc_current_tick();
    if (tick) return &tick->input.state;
    const amc_app *app = amc_app_get(function, AMC_READ);
    return app ? &app->game->input.state : NULL;
}

/* Does the same, but shows no input in place of null. */
static const amc_input_state *visible_state(const char *function) {
    static const amc_input_state nothing = {.has_lost_focus = true};
    const amc_input_state *state = get_state(function);
    return state ? state : &nothing;
}

/* Checks a button that the program asks about, and lets amc-stress know of it. */
static bool ask_about(const char *function, amc_button button) {
    if (!amc_input_check_button(function, button)) return false;
    amc_harness_note_button(amc_current_app(), button);
    return true;
}

static void note_source(const amc_app *app, amc_input_source source) {
    if (amc_source_is_button(source)) {
        amc_harness_note_button(app, (amc_button)source);
    } else {
        amc_harness_note_axis(app, amc_source_axis(source));
    }
}

bool amc_input_held(amc_button button) {
    return ask_about(__func__, button) && visible_state(__func__)->sources.held[button];
}

int amc_input_pressed(amc_button button) {
    return ask_about(__func__, button) ? visible_state(__func__)->sources.presses[button] : 0;
}

int amc_input_released(amc_button button) {
    return ask_about(__func__, button) ? visible_state(__func__)->sources.releases[button] : 0;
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
    return visible_state(__func__)->sources.axes[axis];
}

bool amc_input_focused(void) {
    return !visible_state(__func__)->has_lost_focus;
}

/* Returns what has been typed, and has the window go on reporting text. */
static const amc_typing *ask_for_typing(const char *function) {
    amc_app *app = amc_current_app();
    if (app) atomic_store_explicit(&app->text_demand.was_asked, true, memory_order_relaxed);
    amc_harness_note_text(app);
    return &visible_state(function)->typing;
}

const char *amc_input_text(void) {
    return amc_typing_text(ask_for_typing(__func__));
}

bool amc_input_edit(char *field, size_t size) {
    if (!amc_check_given(__func__, "field", field)) return false;
    if (!memchr(field, 0, size))
        return amc_refuse(__func__, "field must hold a string that ends within its %zu bytes",
                          size);
    return amc_typing_edit(ask_for_typing(__func__), field, size);
}

amc_input_source amc_input_any_pressed(void) {
    const amc_app *app = amc_app_get(__func__, AMC_READ);
    if (!app) return 0;
    /* amc-stress must know of at least one button, to get past "press any key". */
    amc_harness_note_button(app, AMC_KEY_SPACE);
    const amc_sources *sources = &app->game->input.state.sources;
    for (int index = 1; sources->has_edges && index < AMC_SOURCE_COUNT; index++) {
        if (sources->presses[index]) return amc_source_at(index);
    }
    return 0;
}

const char *amc_input_name(amc_input_source source) {
    return amc_source_check(__func__, "source", source) ? amc_source_name(source) : "";
}

int amc_input_consume(amc_button button) {
    amc_app *app = amc_app_get(__func__, AMC_CHANGE);
    if (!app || !ask_about(__func__, button)) return 0;
    return amc_input_take(&app->game->input, (amc_input_source)button, false);
}

int amc_input_swallow(amc_input_source source) {
    amc_app *app = amc_app_get(__func__, AMC_CHANGE);
    if (!app || !amc_source_check(__func__, "source", source)) return 0;
    note_source(app, source);
    return amc_input_take(&app->game->input, source, true);
}

bool amc_input_inject(const amc_input_event *event) {
    amc_app *app = amc_app_get(__func__, AMC_EXTEND);
    return app && amc_check_given(__func__, "event", event) &&
           amc_input_feed(__func__, &app->game->input, event);
}

static amc_action *add_action(const char *function, amc_game *game, const char *name) {
    if (!amc_check_size(function, "the number of actions", game->input.state.actions.all.count + 1,
                        AMC_MAX_ACTIONS))
        return NULL;
    amc_action *action = amc_game_add_action(game, name);
    if (!action) amc_out_of_memory(function);
    return action;
}

bool amc_action_bind(const char *name, const amc_action_desc *desc) {
    amc_app *app = amc_app_get(__func__, AMC_EXTEND);
    amc_action_desc binding = desc ? *desc : (amc_action_desc){0};
    if (!app || !amc_action_check(__func__, name, &binding)) return false;
    amc_input_state *state = &app->game->input.state;
    amc_action *action = amc_actions_find(&state->actions, name);
    if (!action) action = add_action(__func__, app->game, name);
    if (!action) return false;

    action->binding = binding;
    amc_action_evaluate(action, &state->sources);
    for (size_t i = 0; i < AMC_COUNT_OF(binding.sources); i++) note_source(app, binding.sources[i]);
    return true;
}

/* Returns an action that the calling side knows, or logs an error and returns null. */
static const amc_action *get_action(const char *function, const char *name) {
    const amc_input_state *state = get_state(function);
    if (!state || !amc_check_given(function, "name", name)) return NULL;
    const amc_action *action = amc_actions_find(&state->actions, name);
    if (!action)
        amc_log_refusal(function, "no action is named \"%.255s\"; amc_action_bind makes one", name);
    return action;
}

static amc_action_state action_state(const char *function, const char *name) {
    const amc_action *action = get_action(function, name);
    if (!action) return (amc_action_state){0};
    return amc_current_tick() ? action->in_tick : action->in_frame;
}

amc_action_desc amc_action_binding(const char *name) {
    const amc_action *action = amc_app_get(__func__, AMC_READ) ? get_action(__func__, name) : NULL;
    return action ? action->binding : (amc_action_desc){0};
}

bool amc_action_held(const char *name) {
    return action_state(__func__, name).held;
}

int amc_action_pressed(const char *name) {
    return action_state(__func__, name).presses;
}

int amc_action_released(const char *name) {
    return action_state(__func__, name).releases;
}

double amc_action_value(const char *name) {
    return action_state(__func__, name).value;
}

int amc_action_swallow(const char *name) {
    amc_app *app = amc_app_get(__func__, AMC_CHANGE);
    const amc_action *action = app ? get_action(__func__, name) : NULL;
    if (!action) return 0;
    int presses = action->in_frame.presses;
    for (size_t i = 0; i < AMC_COUNT_OF(action->binding.sources); i++)
        amc_input_take(&app->game->input, action->binding.sources[i], true);
    return presses - action->in_frame.presses;
}
