/* Names for keys, mouse buttons, and the buttons and axes of game controllers. Recordings store
 * these numbers, so they never change. */
#ifndef AMC_BUTTONS_H
#define AMC_BUTTONS_H

#include <stdint.h>

/** At most this many game controllers are in use at once. */
#define AMC_MAX_PADS 4

/* clang-format off */

/** A button is a key, a mouse button or a controller's button. A key is a place on the keyboard,
 *  named as on a US layout. Its number is its USB usage id, which also serves for the keys below
 *  256 that have no name here. */
typedef enum amc_button {
    AMC_BUTTON_NONE,

    AMC_KEY_A = 4, AMC_KEY_B, AMC_KEY_C, AMC_KEY_D, AMC_KEY_E, AMC_KEY_F, AMC_KEY_G,
    AMC_KEY_H, AMC_KEY_I, AMC_KEY_J, AMC_KEY_K, AMC_KEY_L, AMC_KEY_M, AMC_KEY_N,
    AMC_KEY_O, AMC_KEY_P, AMC_KEY_Q, AMC_KEY_R, AMC_KEY_S, AMC_KEY_T, AMC_KEY_U,
    AMC_KEY_V, AMC_KEY_W, AMC_KEY_X, AMC_KEY_Y, AMC_KEY_Z,
    AMC_KEY_1, AMC_KEY_2, AMC_KEY_3, AMC_KEY_4, AMC_KEY_5,
    AMC_KEY_6, AMC_KEY_7, AMC_KEY_8, AMC_KEY_9, AMC_KEY_0,
    AMC_KEY_ENTER, AMC_KEY_ESCAPE, AMC_KEY_BACKSPACE, AMC_KEY_TAB, AMC_KEY_SPACE,
    AMC_KEY_MINUS, AMC_KEY_EQUALS, AMC_KEY_LEFT_BRACKET, AMC_KEY_RIGHT_BRACKET, AMC_KEY_BACKSLASH,
    AMC_KEY_SEMICOLON = 51, AMC_KEY_APOSTROPHE, AMC_KEY_GRAVE, AMC_KEY_COMMA, AMC_KEY_PERIOD,
    AMC_KEY_SLASH, AMC_KEY_CAPS_LOCK,
    AMC_KEY_F1, AMC_KEY_F2, AMC_KEY_F3, AMC_KEY_F4, AMC_KEY_F5, AMC_KEY_F6,
    AMC_KEY_F7, AMC_KEY_F8, AMC_KEY_F9, AMC_KEY_F10, AMC_KEY_F11, AMC_KEY_F12,
    AMC_KEY_INSERT = 73, AMC_KEY_HOME, AMC_KEY_PAGE_UP, AMC_KEY_DELETE, AMC_KEY_END,
    AMC_KEY_PAGE_DOWN, AMC_KEY_RIGHT, AMC_KEY_LEFT, AMC_KEY_DOWN, AMC_KEY_UP,
    AMC_KEY_LEFT_CTRL = 224, AMC_KEY_LEFT_SHIFT, AMC_KEY_LEFT_ALT, AMC_KEY_LEFT_SUPER,
    AMC_KEY_RIGHT_CTRL, AMC_KEY_RIGHT_SHIFT, AMC_KEY_RIGHT_ALT, AMC_KEY_RIGHT_SUPER,

    AMC_MOUSE_LEFT = 256, AMC_MOUSE_MIDDLE, AMC_MOUSE_RIGHT, AMC_MOUSE_BACK, AMC_MOUSE_FORWARD,

    /** These are the buttons of the first controller. AMC_PAD_BUTTON gives those of the others. */
    AMC_PAD_A = 288, AMC_PAD_B, AMC_PAD_X, AMC_PAD_Y, AMC_PAD_BACK, AMC_PAD_GUIDE, AMC_PAD_START,
    AMC_PAD_LEFT_STICK, AMC_PAD_RIGHT_STICK, AMC_PAD_LEFT_SHOULDER, AMC_PAD_RIGHT_SHOULDER,
    AMC_PAD_UP, AMC_PAD_DOWN, AMC_PAD_LEFT, AMC_PAD_RIGHT,

    /** Every button's number is below this. */
    AMC_BUTTON_COUNT = AMC_PAD_A + 32 * AMC_MAX_PADS
} amc_button;

/** An axis is a controller's stick, which runs from -1 to 1 with y up, or its trigger, which runs
 *  from 0 to 1. */
typedef enum amc_axis {
    /** These are the axes of the first controller. AMC_PAD_AXIS gives those of the others. */
    AMC_AXIS_LEFT_X, AMC_AXIS_LEFT_Y, AMC_AXIS_RIGHT_X, AMC_AXIS_RIGHT_Y,
    AMC_AXIS_LEFT_TRIGGER, AMC_AXIS_RIGHT_TRIGGER,

    /** Every axis's number is below this. */
    AMC_AXIS_COUNT = 8 * AMC_MAX_PADS
} amc_axis;

/* clang-format on */

/** Gives a button such as AMC_PAD_A on controller number `pad`, counting from 0. */
#define AMC_PAD_BUTTON(pad, button) ((amc_button)((button) + 32 * (pad)))

/** Gives an axis such as AMC_AXIS_LEFT_X on controller number `pad`, counting from 0. */
#define AMC_PAD_AXIS(pad, axis) ((amc_axis)((axis) + 8 * (pad)))

/** A source is what an action can be bound to: any amc_button, or one half of an axis. Zero is no
 *  source. A half counts as down once the axis is halfway into it, and until it is back under
 *  0.3. */
typedef int32_t amc_input_source;

/** These give the half of an axis that is right, up or a pulled trigger, and the other half. */
#define AMC_AXIS_PLUS(axis) (4096 + 2 * (amc_input_source)(axis))
#define AMC_AXIS_MINUS(axis) (AMC_AXIS_PLUS(axis) + 1)

#endif
