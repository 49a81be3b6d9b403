#include "script.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void script_add(script *self, uint64_t frame, amc_input_event input) {
    if (self->count == self->capacity) {
        self->capacity = 2 * self->capacity + 64;
        script_event *grown = realloc(self->events, self->capacity * sizeof *grown);
        if (!grown) {
            fputs("amc-stress: out of memory\n", stderr);
            exit(1);
        }
        self->events = grown;
    }
    self->events[self->count++] = (script_event){frame, input};
}

void script_end_at(script *self, uint64_t frame) {
    while (self->count && self->events[self->count - 1].frame > frame) self->count--;
}

void script_free(script *self) {
    free(self->events);
    *self = (script){0};
}

int source_of(const amc_input_event *input) {
    if (input->type == AMC_INPUT_PRESS || input->type == AMC_INPUT_RELEASE)
        return (int)input->button;
    if (input->type == AMC_INPUT_AXIS) return AMC_BUTTON_COUNT + (int)input->axis;
    amc_input_type type =
        input->type == AMC_INPUT_FOCUS_GAINED ? AMC_INPUT_FOCUS_LOST : input->type;
    return AMC_BUTTON_COUNT + AMC_AXIS_COUNT + (int)type;
}

AMC_PRINTF(1, 2) static words say(const char *format, ...) {
    words said;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(said.text, sizeof said.text, format, arguments);
    va_end(arguments);
    return said;
}

/* A range names the numbers from `first` on, with a word for each. */
typedef struct name_range {
    int first;
    const char *prefix, *words;
} name_range;

static const name_range BUTTON_NAMES[] = {
    {AMC_KEY_A, "AMC_KEY_",
     "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 1 2 3 4 5 6 7 8 9 0 ENTER ESCAPE "
     "BACKSPACE TAB SPACE MINUS EQUALS LEFT_BRACKET RIGHT_BRACKET BACKSLASH"},
    {AMC_KEY_SEMICOLON, "AMC_KEY_",
     "SEMICOLON APOSTROPHE GRAVE COMMA PERIOD SLASH CAPS_LOCK F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 "
     "F12"},
    {AMC_KEY_INSERT, "AMC_KEY_", "INSERT HOME PAGE_UP DELETE END PAGE_DOWN RIGHT LEFT DOWN UP"},
    {AMC_KEY_LEFT_CTRL, "AMC_KEY_",
     "LEFT_CTRL LEFT_SHIFT LEFT_ALT LEFT_SUPER RIGHT_CTRL RIGHT_SHIFT RIGHT_ALT RIGHT_SUPER"},
    {AMC_MOUSE_LEFT, "AMC_MOUSE_", "LEFT MIDDLE RIGHT BACK FORWARD"},
    {AMC_PAD_A, "AMC_PAD_",
     "A B X Y BACK GUIDE START LEFT_STICK RIGHT_STICK LEFT_SHOULDER RIGHT_SHOULDER UP DOWN LEFT "
     "RIGHT"},
};

static const name_range AXIS_NAMES = {AMC_AXIS_LEFT_X, "AMC_AXIS_",
                                      "LEFT_X LEFT_Y RIGHT_X RIGHT_Y LEFT_TRIGGER RIGHT_TRIGGER"};

static bool find_name(const name_range *range, int number, int pad, words *name) {
    const char *word = number >= range->first ? range->words : NULL;
    for (int i = range->first; word && i < number; i++) word = strchr(word + 1, ' ');
    if (!word) return false;
    word += *word == ' ';
    int length = (int)strcspn(word, " ");
    *name = pad ? say("%s%.*s of pad %d", range->prefix, length, word, pad)
                : say("%s%.*s", range->prefix, length, word);
    return true;
}

words button_name(amc_button button) {
    int pad = button >= AMC_PAD_A ? ((int)button - AMC_PAD_A) / BUTTONS_PER_PAD : 0;
    words name = say("button %d", (int)button);
    for (size_t i = 0; i < sizeof BUTTON_NAMES / sizeof *BUTTON_NAMES; i++) {
        if (find_name(&BUTTON_NAMES[i], (int)button - pad * BUTTONS_PER_PAD, pad, &name)) break;
    }
    return name;
}

words axis_name(amc_axis axis) {
    words name = say("axis %d", (int)axis);
    find_name(&AXIS_NAMES, (int)axis % AXES_PER_PAD, (int)axis / AXES_PER_PAD, &name);
    return name;
}

words describe_source(const amc_input_event *input) {
    switch (input->type) {
    case AMC_INPUT_PRESS:
    case AMC_INPUT_RELEASE:
        return button_name(input->button);
    case AMC_INPUT_AXIS:
        return axis_name(input->axis);
    case AMC_INPUT_MOUSE:
        return say("the mouse");
    case AMC_INPUT_WHEEL:
        return say("the wheel");
    case AMC_INPUT_RESIZE:
        return say("the window");
    case AMC_INPUT_TEXT:
        return say("the text");
    case AMC_INPUT_FOCUS_LOST:
    case AMC_INPUT_FOCUS_GAINED:
        return say("the focus");
    default:
        return say("the main thread");
    }
}

static words character_name(uint32_t character) {
    if (character == '\b') return say("Backspace");
    return character < 0x7F ? say("'%c'", (char)character) : say("U+%04X", (unsigned)character);
}

words describe_event(const amc_input_event *input) {
    words source = describe_source(input);
    amc_vec2 value = input->value;
    switch (input->type) {
    case AMC_INPUT_PRESS:
        return say("press %s", source.text);
    case AMC_INPUT_RELEASE:
        return say("release %s", source.text);
    case AMC_INPUT_AXIS:
        return say("move %s to %g", source.text, value.x);
    case AMC_INPUT_MOUSE:
        return say("move %s to (%g, %g)", source.text, value.x, value.y);
    case AMC_INPUT_WHEEL:
        return say("turn %s by (%g, %g)", source.text, value.x, value.y);
    case AMC_INPUT_RESIZE:
        return say("resize %s to %g x %g", source.text, value.x, value.y);
    case AMC_INPUT_TEXT:
        return say("type %s", character_name(input->character).text);
    case AMC_INPUT_FOCUS_LOST:
        return say("lose %s", source.text);
    case AMC_INPUT_FOCUS_GAINED:
        return say("regain %s", source.text);
    default:
        return say("stall %s for %g ms", source.text, value.x * 1e3);
    }
}
