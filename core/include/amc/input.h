/* Keys, mouse and game controllers.
 *
 * The getters work on both threads. An update sees what happened since the last frame, and a tick
 * sees what happened since the last tick. So each side sees every press and release exactly once,
 * at any two rates. */
#ifndef AMC_INPUT_H
#define AMC_INPUT_H

#include <amc/buttons.h>
#include <amc/geometry.h>

AMC_BEGIN_DECLS

/** Returns whether the button is down. */
bool amc_input_held(amc_button button);

/** Returns how many times the button went down since the last frame or tick. */
int amc_input_pressed(amc_button button);

/** Returns how many times the button went up since the last frame or tick. */
int amc_input_released(amc_button button);

/** Returns the mouse's position in window units, from the top left corner with y down. */
amc_vec2 amc_input_mouse(void);

/** Returns how many notches the wheel turned since the last frame or tick, with x to the right and
 *  y away from the user. */
amc_vec2 amc_input_wheel(void);

/** Returns the position of a stick, from -1 to 1 with y up, or of a trigger, from 0 to 1. */
double amc_input_axis(amc_axis axis);

/** Takes this frame's presses and releases of a button, so that no later update and no tick sees
 *  them. Only the release of a press that the ticks already saw still reaches them. Returns how
 *  many presses it took. Call it from the main thread. */
int amc_input_consume(amc_button button);

/** This says what an event reports. Recordings store these numbers, so they never change. */
typedef enum amc_input_type {
    /** `button` went down. */
    AMC_INPUT_PRESS = 1,
    /** `button` went up. */
    AMC_INPUT_RELEASE,
    /** The mouse is now at `value`, in window units. */
    AMC_INPUT_MOUSE,
    /** The wheel turned by `value`, in notches. */
    AMC_INPUT_WHEEL,
    /** `axis` is now at `value.x`, from -1 to 1. */
    AMC_INPUT_AXIS,
    /** The window is now `value` window units wide and high, and at least 1 each way. */
    AMC_INPUT_RESIZE
} amc_input_type;

/** This is one event from a device. amc_input_type says which fields each type uses. No part of
 *  `value` may be larger in magnitude than 1e6. */
typedef struct amc_input_event {
    amc_input_type type;
    amc_button button;
    amc_axis axis;
    amc_vec2 value;
} amc_input_event;

/** Adds an event to the next frame as if a device had sent it, for scripts and tests. Call it from
 *  the main thread. A replay ignores the call, because its recording already has the event. Fails
 *  past 65,536 events in one frame. */
bool amc_input_inject(const amc_input_event *event);

AMC_END_DECLS

#endif
