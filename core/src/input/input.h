/* This header has input as each side sees it, and the events on their way there. */
#ifndef AMC_INPUT_INPUT_H
#define AMC_INPUT_INPUT_H

#include "input/actions.h"
#include "input/devices.h"
#include "input/typing.h"

/* Neither part of an event's `value` may be larger in magnitude. */
#define AMC_MAX_INPUT_VALUE 1e6

/* This is the last public amc_input_type, for range checks. */
#define AMC_LAST_INPUT_TYPE AMC_INPUT_FOCUS_GAINED

/* The *edges* are what has happened since the last frame or tick: presses, releases, `wheel` and
 * `typing`. */
typedef struct amc_input_state {
    /* The text and the actions come from this heap, as do the main side's events. */
    amc_heap *heap;
    amc_sources sources;
    amc_actions actions;
    amc_typing typing;
    amc_vec2 wheel, mouse;
    bool has_lost_focus;
    /* This is in window units. Only the main side's is kept up to date. */
    amc_vec2 window_size;
} amc_input_state;

/* These log an error for a value outside the enum. */
bool amc_input_check_button(const char *function, amc_button button);
bool amc_input_check_axis(const char *function, amc_axis axis);

typedef AMC_ARRAY(amc_input_event) amc_input_events;

/* Replaces the events of `to`, which grows in that heap. Returns false when out of memory. */
bool amc_input_events_copy(amc_heap *heap, amc_input_events *to, const amc_input_events *from);

/* This is the main side's input. */
typedef struct amc_input {
    amc_input_state state;
    /* The `incoming` events wait for the next frame, and the `current` ones are this frame's. */
    amc_input_events incoming, current;
    bool consumed[AMC_BUTTON_COUNT];
    bool has_consumed;
    /* These buttons have been swallowed, and the ticks have not been told. */
    bool newly_swallowed[AMC_BUTTON_COUNT];
    bool has_newly_swallowed;
    amc_input_devices devices;
} amc_input;

/* Checks an event and queues it for the next frame to begin. */
bool amc_input_feed(const char *function, amc_input *input, const amc_input_event *event);

/* Makes the incoming events this frame's, and applies them. Returns false if text was lost for want
 * of memory. */
bool amc_input_begin_frame(amc_input *input);

/* Does as amc_input_consume, or with `swallows` as amc_input_swallow. */
int amc_input_take(amc_input *input, amc_input_source source, bool swallows);

void amc_input_free(amc_input *input);

/* This is the tick side's input, which is given the frames' events with their commits. */
typedef struct amc_tick_input_state {
    amc_input_state state;
    /* The ticks have been given this button's press, and not yet its release. */
    bool awaits_release[AMC_BUTTON_COUNT];
    /* A button that awaits its release has gone up since the last tick, while paused or
     * consumed. */
    bool release_withheld;
} amc_tick_input_state;

/* Starts the ticks with the devices as the main side has them, but with no edges and no actions. */
void amc_tick_input_start(amc_tick_input_state *input, const amc_input_state *main_side);

/* Applies one of a frame's events. Without `has_edge` it changes only what is held, which is for
 * events that the frame consumed or that came while paused. Returns false when out of memory. */
bool amc_tick_input_apply(amc_tick_input_state *input, const amc_input_event *event, bool has_edge);

void amc_tick_input_swallow(amc_tick_input_state *input, amc_button button);

/* Readies the input for a tick's hooks. Each press that the ticks were given gets its release once
 * the button is up, even if that release came without its edge. */
void amc_input_begin_tick(amc_tick_input_state *input);

/* Forgets the edges that a tick has seen. */
void amc_input_end_tick(amc_tick_input_state *input);

void amc_tick_input_free(amc_tick_input_state *input);

#endif
