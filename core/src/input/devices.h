/* A restore takes the game's input back, but not the player's hands. So input keeps apart how the
 * devices stand, which events that the program injects do not change. After a restore, events bring
 * the game from the devices as they stood to the devices as they are. The devices' events that no
 * frame has seen belong to the present too: a restore neither loses them nor brings them back. */
#ifndef AMC_INPUT_DEVICES_H
#define AMC_INPUT_DEVICES_H

#include <amc/input.h>
#include <amc/internal/array.h>

/* These types of event are amc's own. They do as AMC_INPUT_PRESS and AMC_INPUT_AXIS do, but make no
 * press, so that the key which asked for a restore does not ask again. */
#define AMC_INPUT_HOLD ((amc_input_type)(AMC_INPUT_FOCUS_GAINED + 1))
#define AMC_INPUT_TILT ((amc_input_type)(AMC_INPUT_FOCUS_GAINED + 2))

/* Gives an event of those two types its public type, and returns whether it had to. */
static inline bool amc_input_event_make_public(amc_input_event *event) {
    if (event->type != AMC_INPUT_HOLD && event->type != AMC_INPUT_TILT) return false;
    event->type = event->type == AMC_INPUT_HOLD ? AMC_INPUT_PRESS : AMC_INPUT_AXIS;
    return true;
}

/* A window without the focus hears nothing of the buttons below this one, which are the keyboard's
 * and the mouse's. Controllers go on reporting what they let go. */
enum { AMC_FOCUSED_BUTTONS = AMC_PAD_A };

typedef struct amc_device_state {
    bool held[AMC_BUTTON_COUNT];
    bool has_lost_focus;
    double axes[AMC_AXIS_COUNT];
    amc_vec2 mouse, window_size;
} amc_device_state;

/* This is a device's event that waits for a frame, at `index` of the input's `incoming`. */
typedef struct amc_device_event {
    amc_input_event event;
    size_t index;
} amc_device_event;

/* The devices stand as `state` says, followed by the `waiting` events. A move of the mouse goes
 * into the state at once, since a later one may take its place in the queue. */
typedef struct amc_input_devices {
    amc_device_state state;
    AMC_ARRAY(amc_device_event) waiting;
} amc_input_devices;

struct amc_input;

/* Does as amc_input_feed, for an event that comes from a device. */
bool amc_input_feed_device(const char *function, struct amc_input *input,
                           const amc_input_event *event);

/* Takes the waiting events into the state, as a frame begins. */
void amc_input_devices_settle(amc_input_devices *devices);

/* `to` lies outside the heap. Returns false when out of memory. */
bool amc_input_devices_copy(amc_input_devices *to, const amc_input_devices *from);

/* Queues the events that take the input's devices to `now`. Returns false when out of memory. */
bool amc_input_catch_up(struct amc_input *input, const amc_input_devices *now);

#endif
