/* Input as one side sees it, and the events on their way there. */
#ifndef AMC_INPUT_INPUT_STATE_H
#define AMC_INPUT_INPUT_STATE_H

#include "base/array.h"

#include <amc/input.h>

/* Of either part of an event's `value`. */
#define AMC_MAX_INPUT_VALUE 1e6

typedef struct amc_app amc_app;

typedef struct amc_input_state {
    bool held[AMC_BUTTON_COUNT];
    /* Since the last frame or tick. */
    int presses[AMC_BUTTON_COUNT], releases[AMC_BUTTON_COUNT];
    bool has_edges;
    amc_vec2 wheel;
    amc_vec2 mouse;
    double axes[AMC_AXIS_COUNT];
    /* Window units. The renderer sets main's to its descriptor's size when it is added. After that
     * only RESIZE events change it, so that a replay sees the recorded sizes. */
    amc_vec2 window_size;
} amc_input_state;

/* The physics thread's side. */
typedef struct amc_tick_input_state {
    amc_input_state state;
    /* The ticks have been given this button's press, and not yet its release. */
    bool awaits_release[AMC_BUTTON_COUNT];
    /* Such a button has gone up since the last tick, while paused or consumed. */
    bool release_withheld;
} amc_tick_input_state;

typedef AMC_ARRAY(amc_input_event) amc_input_events;

/* The main thread's side. */
typedef struct amc_input {
    amc_input_state state;
    /* For the next frame, and of this one. */
    amc_input_events incoming, current;
    bool consumed[AMC_BUTTON_COUNT];
} amc_input;

/* Checks an event and queues it for the next frame to begin. */
bool amc_input_feed(const char *function, amc_input *input, const amc_input_event *event);

/* Makes the incoming events this frame's. */
void amc_input_begin_frame(amc_input *input);

/* Queues this frame's events for the ticks, without the edges that were consumed. False when out of
 * memory. */
bool amc_input_forward(amc_app *app);

/* Physics thread, before a tick's hooks. Each press that the ticks were given gets its release,
 * even one that was made while paused or was consumed, once the button is up. */
void amc_input_begin_tick(amc_tick_input_state *input);

void amc_input_clear_edges(amc_input_state *state);
void amc_input_free(amc_input *input);

#endif
