#include "harness/script.h"

#include "harness/orders.h"
#include "harness/status.h"
#include "platform/c_locale.h"
#include "platform/clock.h"

/* An order gives a stall as an event of this type, whose x is in seconds. */
enum { STALL = 0 };

enum { FRAME, TYPE, BUTTON, AXIS, X, Y, CHARACTER, FIELDS };

static void stall(double seconds) {
    amc_time until = amc_clock_now() + amc_time_from_seconds(seconds);
    for (amc_time left; (left = until - amc_clock_now()) > 0;) amc_clock_sleep(left);
}

void amc_script_play(amc_script *script, uint64_t frame, amc_input *input) {
    while (!script->has_ended) {
        size_t cursor = script->cursor;
        amc_order order;
        script->has_ended = !amc_orders_next("event", &cursor, &order);
        if (script->has_ended) return;

        double fields[FIELDS];
        for (size_t i = 0; i < FIELDS; i++) {
            char *end;
            fields[i] = amc_c_locale_strtod(order.value, &end);
            order.value = end;
            if (fields[FRAME] > (double)frame) return;
        }
        script->cursor = cursor;
        amc_input_event event = {(amc_input_type)fields[TYPE], (amc_button)fields[BUTTON],
                                 (amc_axis)fields[AXIS], amc_v2(fields[X], fields[Y]),
                                 (uint32_t)fields[CHARACTER]};
        if (fields[TYPE] == STALL) {
            stall(fields[X]);
        } else {
            amc_input_feed_device("amc-stress", input, &event);
        }
    }
}

void amc_queries_report(const amc_queries *queries) {
    for (int button = AMC_BUTTON_NONE + 1; button < AMC_BUTTON_COUNT; button++) {
        if (queries->buttons[button]) amc_status_say("button %d", button);
    }
    for (int axis = 0; axis < AMC_AXIS_COUNT; axis++) {
        if (queries->axes[axis]) amc_status_say("axis %d", axis);
    }
    if (queries->text) amc_status_say("text");
}
