#include "input/sources.h"

#include <amc/internal/error.h>

enum { PAD_BUTTONS = AMC_PAD_BUTTON(1, 0), PAD_HALVES = 2 * AMC_PAD_AXIS(1, 0) };

/* clang-format off */

/* The keys without an enumerator go by their USB usage ids. */
static const char *const KEY_AND_MOUSE_NAMES[AMC_PAD_A] = {
    [AMC_BUTTON_NONE] = "",
    [AMC_KEY_A] = "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "0",
    "Enter", "Escape", "Backspace", "Tab", "Space", "-", "=", "[", "]", "\\", "#",
    [AMC_KEY_SEMICOLON] = ";", "'", "`", ",", ".", "/", "Caps Lock",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "Print Screen", "Scroll Lock", "Pause",
    [AMC_KEY_INSERT] = "Insert", "Home", "Page Up", "Delete", "End", "Page Down",
    "Right", "Left", "Down", "Up",
    "Num Lock", "Keypad /", "Keypad *", "Keypad -", "Keypad +", "Keypad Enter",
    "Keypad 1", "Keypad 2", "Keypad 3", "Keypad 4", "Keypad 5",
    "Keypad 6", "Keypad 7", "Keypad 8", "Keypad 9", "Keypad 0", "Keypad .",
    "<", "Menu", "Power", "Keypad =",
    "F13", "F14", "F15", "F16", "F17", "F18", "F19", "F20", "F21", "F22", "F23", "F24",
    [AMC_KEY_LEFT_CTRL] = "Left Ctrl", "Left Shift", "Left Alt", "Left Super",
    "Right Ctrl", "Right Shift", "Right Alt", "Right Super",
    [AMC_MOUSE_LEFT] = "Mouse Left", "Mouse Middle", "Mouse Right", "Mouse Back", "Mouse Forward",
};

/* A trigger never enters its negative half, which therefore has no name. */
#define PAD_NAMES(pad)                                                                       \
    {{pad "A", pad "B", pad "X", pad "Y", pad "Back", pad "Guide", pad "Start",              \
      pad "Left Stick", pad "Right Stick", pad "Left Shoulder", pad "Right Shoulder",        \
      pad "Up", pad "Down", pad "Left", pad "Right"},                                        \
     {pad "Left Stick Right", pad "Left Stick Left", pad "Left Stick Up",                    \
      pad "Left Stick Down", pad "Right Stick Right", pad "Right Stick Left",                \
      pad "Right Stick Up", pad "Right Stick Down", pad "Left Trigger", NULL,                \
      pad "Right Trigger"}}

static const struct {
    const char *buttons[PAD_BUTTONS], *halves[PAD_HALVES];
} PADS[] = {PAD_NAMES("Pad "), PAD_NAMES("Pad 2 "), PAD_NAMES("Pad 3 "), PAD_NAMES("Pad 4 ")};

/* clang-format on */

_Static_assert(sizeof PADS / sizeof *PADS == AMC_MAX_PADS, "every controller needs its names");

bool amc_source_check(const char *function, const char *field, amc_input_source source) {
    return (source >= 0 && source < AMC_BUTTON_COUNT) ||
           (source >= AMC_AXIS_PLUS(0) && source < AMC_AXIS_PLUS(AMC_AXIS_COUNT)) ||
           amc_refuse(function,
                      "%s is %d; it must be an amc_button, or come from AMC_AXIS_PLUS or "
                      "AMC_AXIS_MINUS",
                      field, (int)source);
}

static const char *find_name(amc_input_source source) {
    if (source < AMC_PAD_A) return KEY_AND_MOUSE_NAMES[source];
    int button = source - AMC_PAD_A, half = source - AMC_AXIS_PLUS(0);
    return amc_source_is_button(source) ? PADS[button / PAD_BUTTONS].buttons[button % PAD_BUTTONS]
                                        : PADS[half / PAD_HALVES].halves[half % PAD_HALVES];
}

const char *amc_source_name(amc_input_source source) {
    const char *name = find_name(source);
    return name ? name : source < AMC_MOUSE_LEFT ? "Other key" : "Other button";
}
