/* Keys, mouse, game controllers and typed text. amc/action.h gives them names that can be rebound.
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

/** Returns false while another window has the keyboard. Losing it releases every key and mouse
 *  button. A run without a window has the focus. */
bool amc_input_focused(void);

/** Returns the text that was typed since the last frame or tick, in UTF-8 and with no control
 *  characters. It lasts until the next. A window reports text only while the program keeps asking,
 *  here or with amc_input_edit, so that an input method stays out of the way of play. */
const char *amc_input_text(void);

/** Applies what was typed since the last frame or tick to the string in `field`, which has room for
 *  `size` bytes. A character is appended if all of it fits, and Backspace erases the last one. Both
 *  repeat while their key is held. Returns whether it appended or erased any. */
bool amc_input_edit(char *field, size_t size);

/** Returns a button or a half of an axis that went down in this frame, or else zero. It is for a
 *  menu that asks the player for a new binding. Call it from the main thread. */
amc_input_source amc_input_any_pressed(void);

/** Returns a name to show the player, such as "Space" or "Pad Left Stick Up", or "" for zero. Keys
 *  are named in English, as on a US layout. The name lasts for good, and needs no Application. */
const char *amc_input_name(amc_input_source source);

/** Takes this frame's presses and releases of a button, so that no later update and no tick sees
 *  them. Only the release of a press that the ticks already saw still reaches them. Returns how
 *  many presses it took. Call it from the main thread. */
int amc_input_consume(amc_button button);

/** Does as amc_input_consume, and if the source is down, also hides that from later updates, ticks
 *  and actions until the player lets it go. amc_input_axis still shows an axis. */
int amc_input_swallow(amc_input_source source);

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
    AMC_INPUT_RESIZE,
    /** `character` was typed. */
    AMC_INPUT_TEXT,
    /** The window lost the keyboard. */
    AMC_INPUT_FOCUS_LOST,
    /** The window got the keyboard back. */
    AMC_INPUT_FOCUS_GAINED
} amc_input_type;

/** This is one event from a device. amc_input_type says which fields each type uses. No part of
 *  `value` may be larger in magnitude than 1e6. */
typedef struct amc_input_event {
    amc_input_type type;
    amc_button button;
    amc_axis axis;
    amc_vec2 value;
    /** This is a Unicode code point that is no control character, or '\b' for Backspace. */
    uint32_t character;
} amc_input_event;

/** Adds an event to the next frame as if a device had sent it, for scripts and tests. Call it from
 *  the main thread. A replay ignores the call, because its recording already has the event. Fails
 *  past 65,536 events in one frame. */
bool amc_input_inject(const amc_input_event *event);

AMC_END_DECLS

#endif
