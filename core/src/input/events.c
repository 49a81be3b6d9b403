/* This file checks input events, and queues them for a frame. */
#include "input/input.h"

#include <amc/internal/error.h>

#include <inttypes.h>
#include <string.h>

enum { MAX_EVENTS_PER_FRAME = 65536 };

bool amc_input_check_button(const char *function, amc_button button) {
    return amc_check_range(function, "button", (int)button, 0, AMC_BUTTON_COUNT - 1);
}

bool amc_input_check_axis(const char *function, amc_axis axis) {
    return amc_check_range(function, "axis", (int)axis, 0, AMC_AXIS_COUNT - 1);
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
    if (event->type == AMC_INPUT_TEXT && !amc_is_typable(event->character)) {
        return amc_refuse(function,
                          "character is U+%04" PRIX32 "; it must be a Unicode character that is "
                          "no control character, or '\\b'",
                          event->character);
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
           (amc_array_push(input->state.heap, incoming, *event) || amc_out_of_memory(function));
}

bool amc_input_events_copy(amc_heap *heap, amc_input_events *to, const amc_input_events *from) {
    if (!amc_array_resize(heap, to, from->count)) return false;
    if (from->count) memcpy(to->items, from->items, from->count * sizeof *from->items);
    return true;
}
