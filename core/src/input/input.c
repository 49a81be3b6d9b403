#include "app/app.h"

#include <string.h>

enum { MAX_EVENTS_PER_FRAME = 65536 };

typedef struct forwarded_event {
    amc_input_event event;
    bool has_edge;
} forwarded_event;

static bool check_button(const char *function, amc_button button) {
    return amc_check_range(function, "button", (int)button, 0, AMC_BUTTON_COUNT - 1);
}

static bool check_axis(const char *function, amc_axis axis) {
    return amc_check_range(function, "axis", (int)axis, 0, AMC_AXIS_COUNT - 1);
}

static void apply_event(amc_input_state *state, const amc_input_event *event, bool has_edge) {
    bool down = event->type == AMC_INPUT_PRESS;
    switch (event->type) {
    case AMC_INPUT_PRESS:
    case AMC_INPUT_RELEASE:
        if (state->held[event->button] == down) break;
        state->held[event->button] = down;
        (down ? state->presses : state->releases)[event->button] += has_edge;
        state->has_edges = true;
        break;
    case AMC_INPUT_MOUSE:
        state->mouse = event->value;
        break;
    case AMC_INPUT_WHEEL:
        if (has_edge) state->wheel = amc_vec2_add(state->wheel, event->value);
        break;
    case AMC_INPUT_AXIS:
        state->axes[event->axis] = event->value.x;
        break;
    case AMC_INPUT_RESIZE:
        state->window_size = event->value;
        break;
    }
}

void amc_input_clear_edges(amc_input_state *state) {
    state->wheel = amc_v2(0, 0);
    if (!state->has_edges) return;
    memset(state->presses, 0, sizeof state->presses);
    memset(state->releases, 0, sizeof state->releases);
    state->has_edges = false;
}

static bool check_event(const char *function, const amc_input_event *event) {
    if (!amc_check_range(function, "type", (int)event->type, AMC_INPUT_PRESS, AMC_INPUT_RESIZE) ||
        !check_button(function, event->button) || !check_axis(function, event->axis) ||
        !amc_check_vector(function, "value", event->value,
                          event->type == AMC_INPUT_AXIS ? 1 : AMC_MAX_INPUT_VALUE)) {
        return false;
    }
    return event->type != AMC_INPUT_RESIZE ||
           (amc_check_range(function, "value.x", event->value.x, 1, AMC_MAX_INPUT_VALUE) &&
            amc_check_range(function, "value.y", event->value.y, 1, AMC_MAX_INPUT_VALUE));
}

bool amc_input_feed(const char *function, amc_input *input, const amc_input_event *event) {
    if (!check_event(function, event)) return false;
    amc_input_events *incoming = &input->incoming;
    /* A mouse reports far more often than frames run, and only where it ends up matters. */
    if (event->type == AMC_INPUT_MOUSE && incoming->count &&
        incoming->items[incoming->count - 1].type == AMC_INPUT_MOUSE) {
        incoming->count--;
    }
    return amc_check_size(function, "the frame's number of input events", incoming->count + 1,
                          MAX_EVENTS_PER_FRAME) &&
           (amc_array_push(incoming, *event) || amc_out_of_memory(function));
}

bool amc_input_inject(const amc_input_event *event) {
    amc_app *app = amc_app_get(__func__, AMC_EXTEND);
    return app && amc_check_given(__func__, "event", event) &&
           amc_input_feed(__func__, &app->input, event);
}

void amc_input_begin_frame(amc_input *input) {
    amc_input_events spent = input->current;
    input->current = input->incoming;
    input->incoming = spent;
    input->incoming.count = 0;

    memset(input->consumed, 0, sizeof input->consumed);
    amc_input_clear_edges(&input->state);
    for (size_t i = 0; i < input->current.count; i++)
        apply_event(&input->state, &input->current.items[i], true);
}

static void give_awaited_release(amc_tick_input_state *input, amc_button button) {
    if (!input->awaits_release[button] || input->state.held[button]) return;
    input->awaits_release[button] = false;
    input->state.releases[button]++;
    input->state.has_edges = true;
}

void amc_input_begin_tick(amc_tick_input_state *input) {
    if (!input->release_withheld) return;
    input->release_withheld = false;
    for (int button = 0; button < AMC_BUTTON_COUNT; button++)
        give_awaited_release(input, (amc_button)button);
}

/* Comes before the event is applied. */
static void pair_edges(amc_tick_input_state *input, amc_button button, bool down, bool has_edge) {
    if (input->state.held[button] == down) return;
    if (has_edge) {
        give_awaited_release(input, button);
        input->awaits_release[button] = down;
    } else if (input->awaits_release[button]) {
        input->release_withheld = true;
    }
}

static void apply_forwarded(void *context, const void *payload, size_t size) {
    (void)size;
    amc_tick *tick = context;
    const forwarded_event *command = payload;
    const amc_input_event *event = &command->event;
    if (event->type == AMC_INPUT_PRESS || event->type == AMC_INPUT_RELEASE)
        pair_edges(&tick->input, event->button, event->type == AMC_INPUT_PRESS, command->has_edge);
    apply_event(&tick->input.state, event, command->has_edge);
}

bool amc_input_forward(amc_app *app) {
    amc_input *input = &app->input;
    /* Decided here, because the tick that resumes may take paused frames' commits too. The key that
     * resumes the game is not the game's either. */
    bool paused = app->began_halted || amc_game_is_halted(app);
    for (size_t i = 0; i < input->current.count; i++) {
        const amc_input_event *event = &input->current.items[i];
        if (event->type == AMC_INPUT_RESIZE) continue;
        forwarded_event *command = amc_command_push_uncapped(app, apply_forwarded, sizeof *command);
        if (!command) return false;
        *command = (forwarded_event){*event, !paused && !input->consumed[event->button]};
    }
    input->current.count = 0;
    return true;
}

void amc_input_free(amc_input *input) {
    amc_array_free(&input->incoming);
    amc_array_free(&input->current);
}

/* The calling side's view. Outside any Application, after the error, a view of no input. */
static const amc_input_state *visible_state(const char *function) {
    static const amc_input_state nothing;
    if (amc_here.tick) return &amc_here.tick->input.state;
    const amc_app *app = amc_app_get(function, AMC_READ);
    return app ? &app->input.state : &nothing;
}

bool amc_input_held(amc_button button) {
    return check_button(__func__, button) && visible_state(__func__)->held[button];
}

int amc_input_pressed(amc_button button) {
    return check_button(__func__, button) ? visible_state(__func__)->presses[button] : 0;
}

int amc_input_released(amc_button button) {
    return check_button(__func__, button) ? visible_state(__func__)->releases[button] : 0;
}

amc_vec2 amc_input_mouse(void) {
    return visible_state(__func__)->mouse;
}

amc_vec2 amc_input_wheel(void) {
    return visible_state(__func__)->wheel;
}

double amc_input_axis(amc_axis axis) {
    return check_axis(__func__, axis) ? visible_state(__func__)->axes[axis] : 0;
}

int amc_input_consume(amc_button button) {
    amc_app *app = amc_app_get(__func__, AMC_CHANGE);
    if (!app || !check_button(__func__, button) || button == AMC_BUTTON_NONE) return 0;
    amc_input_state *state = &app->input.state;
    int presses = state->presses[button];
    state->presses[button] = state->releases[button] = 0;
    app->input.consumed[button] = true;
    return presses;
}
