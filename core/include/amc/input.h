/* Keys, mouse and game controllers.
 *
 * The getters work on both threads. An update sees what happened since the last frame, and a tick
 * what happened since the last tick, so each side sees every edge exactly once at any two rates. */
#ifndef AMC_INPUT_H
#define AMC_INPUT_H

#include <amc/buttons.h>
#include <amc/geometry.h>

AMC_BEGIN_DECLS

bool amc_input_held(amc_button button);

/** How many times it went down, or up. */
int amc_input_pressed(amc_button button);
int amc_input_released(amc_button button);

/** In window units, from the top left corner, with y down. */
amc_vec2 amc_input_mouse(void);

/** Notches turned: x to the right, y away from the user. */
amc_vec2 amc_input_wheel(void);

double amc_input_axis(amc_axis axis);

/** Takes this frame's edges of a button, so that no later update and no tick sees them. Only the
 *  release of a press that the ticks saw still reaches them. Returns the number of presses taken.
 *  Main thread. */
int amc_input_consume(amc_button button);

/** Recordings store these numbers. */
typedef enum amc_input_type {
    AMC_INPUT_PRESS = 1,
    AMC_INPUT_RELEASE,
    /** The mouse is now at `value`. */
    AMC_INPUT_MOUSE,
    AMC_INPUT_WHEEL,
    /** `axis` is now at `value.x`. */
    AMC_INPUT_AXIS,
    /** The window is now `value` window units wide and high. */
    AMC_INPUT_RESIZE
} amc_input_type;

typedef struct amc_input_event {
    amc_input_type type;
    amc_button button;
    amc_axis axis;
    amc_vec2 value;
} amc_input_event;

/** Adds input to the next frame as if a device had sent it, for scripts and tests; at most 65,536
 *  events a frame. A replay ignores it, having recorded it. Main thread. */
bool amc_input_inject(const amc_input_event *event);

AMC_END_DECLS

#endif
