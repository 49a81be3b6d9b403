#include "input/input.h"

#include <amc/internal/error.h>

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

static bool make_room(amc_input *input) {
    amc_input_devices *devices = &input->devices;
    return amc_array_reserve(input->state.heap, &devices->waiting, devices->waiting.count + 1);
}

/* There must be room. */
static void note_last_event(amc_input *input) {
    size_t index = input->incoming.count - 1;
    amc_device_event last = {input->incoming.items[index], index};
    if (last.event.type == AMC_INPUT_MOUSE) {
        follow(&input->devices.state, &last.event);
    } else {
        input->devices.waiting.items[input->devices.waiting.count++] = last;
    }
}

bool amc_input_feed_device(const char *function, amc_input *input, const amc_input_event *event) {
    if (!make_room(input)) return amc_out_of_memory(function);
    if (!amc_input_feed(function, input, event)) return false;
    note_last_event(input);
    return true;
}

void amc_input_devices_settle(amc_input_devices *devices) {
    for (size_t i = 0; i < devices->waiting.count; i++)
        follow(&devices->state, &devices->waiting.items[i].event);
    devices->waiting.count = 0;
}

bool amc_input_devices_copy(amc_input_devices *to, const amc_input_devices *from) {
    if (!amc_array_resize(AMC_SCRATCH, &to->waiting, from->waiting.count)) return false;
    for (size_t i = 0; i < to->waiting.count; i++) to->waiting.items[i] = from->waiting.items[i];
    to->state = from->state;
    return true;
}

static void drop_waiting_events(amc_input *input) {
    amc_input_devices *devices = &input->devices;
    size_t dropped = 0;
    for (size_t i = 0; i < input->incoming.count; i++) {
        if (dropped < devices->waiting.count && devices->waiting.items[dropped].index == i) {
            dropped++;
        } else {
            input->incoming.items[i - dropped] = input->incoming.items[i];
        }
    }
    input->incoming.count -= dropped;
    devices->waiting.count = 0;
}

/* Queues an event if it `is_needed`. Returns false when out of memory. */
static bool queue_if(amc_input *input, bool is_needed, amc_input_event event) {
    return !is_needed || amc_array_push(input->state.heap, &input->incoming, event);
}

static bool differ(amc_vec2 a, amc_vec2 b) {
    return a.x != b.x || a.y != b.y;
}

static bool catch_up_buttons(amc_input *input, const amc_device_state *now) {
    if (memcmp(input->devices.state.held, now->held, sizeof now->held) == 0) return true;
    for (amc_button button = 0; button < AMC_BUTTON_COUNT; button++) {
        amc_input_event event = {now->held[button] ? AMC_INPUT_HOLD : AMC_INPUT_RELEASE, button};
        if (!queue_if(input, input->devices.state.held[button] != now->held[button], event))
            return false;
    }
    return true;
}

static bool catch_up_axes(amc_input *input, const amc_device_state *now) {
    for (amc_axis axis = 0; axis < AMC_AXIS_COUNT; axis++) {
        amc_input_event event = {AMC_INPUT_TILT, .axis = axis, .value.x = now->axes[axis]};
        if (!queue_if(input, input->devices.state.axes[axis] != now->axes[axis], event))
            return false;
    }
    return true;
}

static bool catch_up_state(amc_input *input, const amc_device_state *now) {
    const amc_device_state *then = &input->devices.state;
    amc_input_event focus = {now->has_lost_focus ? AMC_INPUT_FOCUS_LOST : AMC_INPUT_FOCUS_GAINED};
    amc_input_event mouse = {AMC_INPUT_MOUSE, .value = now->mouse};
    amc_input_event resize = {AMC_INPUT_RESIZE, .value = now->window_size};
    bool is_whole = queue_if(input, then->has_lost_focus != now->has_lost_focus, focus) &&
                    queue_if(input, differ(then->window_size, now->window_size), resize) &&
                    queue_if(input, differ(then->mouse, now->mouse), mouse) &&
                    catch_up_buttons(input, now) && catch_up_axes(input, now);
    input->devices.state = *now;
    return is_whole;
}

bool amc_input_catch_up(amc_input *input, const amc_input_devices *now) {
    drop_waiting_events(input);
    if (!catch_up_state(input, &now->state)) return false;
    for (size_t i = 0; i < now->waiting.count; i++) {
        if (!make_room(input) || !queue_if(input, true, now->waiting.items[i].event)) return false;
        note_last_event(input);
    }
    return true;
}
