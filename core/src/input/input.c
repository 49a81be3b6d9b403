/* This file applies events: first what both sides do, then the main side, then the ticks. */
#include "input/input.h"

#include <string.h>

/* A half of an axis goes down at the first tilt and up below the second, so that a stick which
 * trembles at either presses it only once. */
static const double PRESSING_TILT = 0.5, RELEASING_TILT = 0.3;

/* Notes that a source is down or up, and returns whether `held` must change. */
static bool admit(amc_sources *sources, int index, bool down) {
    if (!sources->swallowed[index]) return sources->held[index] != down;
    sources->swallowed[index] = down;
    return false;
}

static void set_held(amc_sources *sources, int index, bool down, bool has_edge) {
    sources->held[index] = down;
    (down ? sources->presses : sources->releases)[index] += has_edge;
    sources->has_edges = true;
}

/* Applies all of an event but the presses and releases, which differ between the sides. Returns
 * false when out of memory. */
static bool apply_event(amc_input_state *state, const amc_input_event *event, bool has_edge) {
    switch (event->type) {
    case AMC_INPUT_PRESS:
    case AMC_INPUT_RELEASE:
        break;
    case AMC_INPUT_MOUSE:
        state->mouse = event->value;
        break;
    case AMC_INPUT_WHEEL:
        if (has_edge) state->wheel = amc_vec2_add(state->wheel, event->value);
        break;
    case AMC_INPUT_AXIS:
        state->sources.axes[event->axis] = event->value.x;
        break;
    case AMC_INPUT_RESIZE:
        state->window_size = event->value;
        break;
    case AMC_INPUT_TEXT:
        return !has_edge || amc_typing_add(state->heap, &state->typing, event->character);
    case AMC_INPUT_FOCUS_LOST:
    case AMC_INPUT_FOCUS_GAINED:
        state->has_lost_focus = event->type == AMC_INPUT_FOCUS_LOST;
        break;
    }
    return true;
}

static void clear_edges(amc_input_state *state) {
    amc_sources *sources = &state->sources;
    state->wheel = amc_v2(0, 0);
    amc_typing_clear(&state->typing);
    if (!sources->has_edges) return;
    memset(sources->presses, 0, sizeof sources->presses);
    memset(sources->releases, 0, sizeof sources->releases);
    sources->has_edges = false;
}

/* These are for the main side. */

/* Without `may_press`, a source that goes down is only held. */
static void set_source(amc_input_state *state, amc_input_source source, bool down, bool may_press) {
    if (!admit(&state->sources, amc_source_index(source), down)) return;
    set_held(&state->sources, amc_source_index(source), down, may_press || !down);
    amc_actions_follow(&state->actions, &state->sources, source, may_press);
}

static void follow_half(amc_input_state *state, amc_input_source half, bool may_press) {
    double tilt = amc_source_tilt(&state->sources, half);
    if (tilt >= PRESSING_TILT) set_source(state, half, true, may_press);
    if (tilt < RELEASING_TILT) set_source(state, half, false, may_press);
}

static void press_and_release(amc_input_state *state, const amc_input_event *event,
                              bool may_press) {
    if (event->type == AMC_INPUT_PRESS || event->type == AMC_INPUT_RELEASE) {
        set_source(state, (amc_input_source)event->button, event->type == AMC_INPUT_PRESS,
                   may_press);
    } else if (event->type == AMC_INPUT_AXIS) {
        follow_half(state, AMC_AXIS_PLUS(event->axis), may_press);
        follow_half(state, AMC_AXIS_MINUS(event->axis), may_press);
    } else if (event->type == AMC_INPUT_FOCUS_LOST) {
        for (int button = 0; button < AMC_FOCUSED_BUTTONS; button++)
            set_source(state, button, false, false);
    }
}

bool amc_input_begin_frame(amc_input *input) {
    amc_input_events spent = input->current;
    input->current = input->incoming;
    input->incoming = spent;
    input->incoming.count = 0;
    if (input->devices.waiting.count) amc_input_devices_settle(&input->devices);

    amc_input_state *state = &input->state;
    if (input->has_consumed) memset(input->consumed, 0, sizeof input->consumed);
    input->has_consumed = false;
    clear_edges(state);
    amc_actions_begin_frame(&state->actions);
    bool is_whole = true;
    for (size_t i = 0; i < input->current.count; i++) {
        amc_input_event event = input->current.items[i];
        bool may_press = !amc_input_event_make_public(&event);
        is_whole &= apply_event(state, &event, true);
        press_and_release(state, &event, may_press);
    }
    amc_actions_settle(&state->actions, &state->sources, input->current.count > 0);
    return is_whole;
}

int amc_input_take(amc_input *input, amc_input_source source, bool swallows) {
    if (!source) return 0;
    amc_sources *sources = &input->state.sources;
    int index = amc_source_index(source), presses = sources->presses[index];
    bool hides = swallows && sources->held[index];
    sources->presses[index] = sources->releases[index] = 0;
    if (hides) {
        sources->held[index] = false;
        sources->swallowed[index] = true;
    }
    if (amc_source_is_button(source)) {
        input->consumed[source] = input->has_consumed = true;
        if (hides) input->newly_swallowed[source] = input->has_newly_swallowed = true;
    }
    if (presses || hides) amc_actions_hide(&input->state.actions, sources, source, presses > 0);
    return presses;
}

void amc_input_free(amc_input *input) {
    amc_array_free(&input->incoming);
    amc_array_free(&input->current);
    amc_array_free(&input->devices.waiting);
    amc_typing_free(&input->state.typing);
    amc_actions_free(&input->state.actions, true);
}

/* These are for the ticks. */

void amc_tick_input_start(amc_tick_input_state *input, const amc_input_state *main_side) {
    input->state = (amc_input_state){main_side->heap, main_side->sources, .mouse = main_side->mouse,
                                     .has_lost_focus = main_side->has_lost_focus};
    clear_edges(&input->state);
}

static void give_awaited_release(amc_tick_input_state *input, amc_button button) {
    amc_sources *sources = &input->state.sources;
    if (!input->awaits_release[button] || sources->held[button]) return;
    input->awaits_release[button] = false;
    set_held(sources, (int)button, false, true);
}

/* Sees that the ticks get one release for each press. */
static void set_tick_button(amc_tick_input_state *input, amc_button button, bool down,
                            bool has_edge) {
    if (!admit(&input->state.sources, (int)button, down)) return;
    if (has_edge) {
        give_awaited_release(input, button);
        input->awaits_release[button] = down;
    } else if (input->awaits_release[button]) {
        input->release_withheld = true;
    }
    set_held(&input->state.sources, (int)button, down, has_edge);
}

bool amc_tick_input_apply(amc_tick_input_state *input, const amc_input_event *event,
                          bool has_edge) {
    if (event->type == AMC_INPUT_PRESS || event->type == AMC_INPUT_RELEASE) {
        set_tick_button(input, event->button, event->type == AMC_INPUT_PRESS, has_edge);
    } else if (event->type == AMC_INPUT_FOCUS_LOST) {
        /* Without edges, only the presses that the ticks have seen get a release. */
        for (int button = 0; button < AMC_FOCUSED_BUTTONS; button++)
            set_tick_button(input, (amc_button)button, false, false);
    }
    return apply_event(&input->state, event, has_edge);
}

void amc_tick_input_swallow(amc_tick_input_state *input, amc_button button) {
    if (!input->state.sources.held[button]) return;
    set_tick_button(input, button, false, false);
    input->state.sources.swallowed[button] = true;
}

void amc_input_begin_tick(amc_tick_input_state *input) {
    amc_tick_actions_begin(&input->state.actions);
    if (!input->release_withheld) return;
    input->release_withheld = false;
    for (int button = 0; button < AMC_BUTTON_COUNT; button++)
        give_awaited_release(input, (amc_button)button);
}

void amc_input_end_tick(amc_tick_input_state *input) {
    clear_edges(&input->state);
    amc_tick_actions_end(&input->state.actions);
}

void amc_tick_input_free(amc_tick_input_state *input) {
    amc_typing_free(&input->state.typing);
    amc_actions_free(&input->state.actions, false);
}
