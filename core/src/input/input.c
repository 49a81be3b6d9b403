#include "input/input.h"

#include <amc/internal/error.h>

#include <string.h>

enum { MAX_EVENTS_PER_FRAME = 65536 };

bool amc_input_check_button(const char *function, amc_button button) {
    return amc_check_range(function, "button", (int)button, 0, AMC_BUTTON_COUNT - 1);
}

bool amc_input_check_axis(const char *function, amc_axis axis) {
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
    if (!amc_check_range(function, "type", (int)event->type, AMC_INPUT_PRESS,
                         AMC_LAST_INPUT_TYPE) ||
        !amc_input_check_button(function, event->button) ||
        !amc_input_check_axis(function, event->axis) ||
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
           (amc_array_push(input->heap, incoming, *event) || amc_out_of_memory(function));
}

bool amc_input_events_copy(amc_heap *heap, amc_input_events *to, const amc_input_events *from) {
    if (!amc_array_resize(heap, to, from->count)) return false;
    if (from->count) memcpy(to->items, from->items, from->count * sizeof *from->items);
    return true;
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

/* Sees that the ticks get one release for each press. It must be called before the event is
 * applied. */
static void pair_edges(amc_tick_input_state *input, amc_button button, bool down, bool has_edge) {
    if (input->state.held[button] == down) return;
    if (has_edge) {
        give_awaited_release(input, button);
        input->awaits_release[button] = down;
    } else if (input->awaits_release[button]) {
        input->release_withheld = true;
    }
}

void amc_tick_input_apply(amc_tick_input_state *input, const amc_input_event *event,
                          bool has_edge) {
    if (event->type == AMC_INPUT_PRESS || event->type == AMC_INPUT_RELEASE)
        pair_edges(input, event->button, event->type == AMC_INPUT_PRESS, has_edge);
    apply_event(&input->state, event, has_edge);
}

void amc_input_free(amc_input *input) {
    amc_array_free(&input->incoming);
    amc_array_free(&input->current);
}
