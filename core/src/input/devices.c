#include "input/input.h"

#include <string.h>

static void follow(amc_device_state *devices, const amc_input_event *event) {
    amc_input_type type = event->type;
    if (type == AMC_INPUT_PRESS || type == AMC_INPUT_RELEASE)
        devices->held[event->button] = type == AMC_INPUT_PRESS;
    if (type == AMC_INPUT_AXIS) devices->axes[event->axis] = event->value.x;
    if (type == AMC_INPUT_MOUSE) devices->mouse = event->value;
    if (type == AMC_INPUT_RESIZE) devices->window_size = event->value;
    if (type == AMC_INPUT_FOCUS_LOST) memset(devices->held, 0, AMC_FOCUSED_BUTTONS * sizeof(bool));
    if (type == AMC_INPUT_FOCUS_LOST || type == AMC_INPUT_FOCUS_GAINED)
        devices->has_lost_focus = type == AMC_INPUT_FOCUS_LOST;
}

bool amc_input_feed_device(const char *function, amc_input *input, const amc_input_event *event) {
    if (!amc_input_feed(function, input, event)) return false;
    follow(&input->devices, event);
    return true;
}

/* Queues an event if it `is_needed`. Returns false when out of memory. */
static bool queue_if(amc_input *input, bool is_needed, amc_input_event event) {
    return !is_needed || amc_array_push(input->state.heap, &input->incoming, event);
}

static bool differ(amc_vec2 a, amc_vec2 b) {
    return a.x != b.x || a.y != b.y;
}

static bool catch_up_buttons(amc_input *input, const amc_device_state *now) {
    if (memcmp(input->devices.held, now->held, sizeof now->held) == 0) return true;
    for (amc_button button = 0; button < AMC_BUTTON_COUNT; button++) {
        amc_input_event event = {now->held[button] ? AMC_INPUT_HOLD : AMC_INPUT_RELEASE, button};
        if (!queue_if(input, input->devices.held[button] != now->held[button], event)) return false;
    }
    return true;
}

static bool catch_up_axes(amc_input *input, const amc_device_state *now) {
    for (amc_axis axis = 0; axis < AMC_AXIS_COUNT; axis++) {
        amc_input_event event = {AMC_INPUT_TILT, .axis = axis, .value.x = now->axes[axis]};
        if (!queue_if(input, input->devices.axes[axis] != now->axes[axis], event)) return false;
    }
    return true;
}

bool amc_input_catch_up(amc_input *input, const amc_device_state *now) {
    const amc_device_state *then = &input->devices;
    amc_input_event focus = {now->has_lost_focus ? AMC_INPUT_FOCUS_LOST : AMC_INPUT_FOCUS_GAINED};
    amc_input_event mouse = {AMC_INPUT_MOUSE, .value = now->mouse};
    amc_input_event resize = {AMC_INPUT_RESIZE, .value = now->window_size};
    bool is_whole = queue_if(input, then->has_lost_focus != now->has_lost_focus, focus) &&
                    queue_if(input, differ(then->window_size, now->window_size), resize) &&
                    queue_if(input, differ(then->mouse, now->mouse), mouse) &&
                    catch_up_buttons(input, now) && catch_up_axes(input, now);
    input->devices = *now;
    return is_whole;
}
