/* A script is what a round does to the program: input events and stalls, in order of frame. */
#ifndef AMC_STRESS_PROGRAM_SCRIPT_H
#define AMC_STRESS_PROGRAM_SCRIPT_H

#include <amc/input.h>

enum { BUTTONS_PER_PAD = AMC_PAD_BUTTON(1, 0), AXES_PER_PAD = AMC_PAD_AXIS(1, 0) };

/* An event of this type holds the main thread up for `value.x` seconds. */
#define STALL ((amc_input_type)0)

typedef struct script_event {
    /* The event comes just before this frame. */
    uint64_t frame;
    amc_input_event input;
} script_event;

/* A zeroed script is empty. */
typedef struct script {
    script_event *events;
    size_t count, capacity;
} script;

/* Running out of memory ends the tool. */
void script_add(script *self, uint64_t frame, amc_input_event input);

/* Drops the events that come after a frame. */
void script_end_at(script *self, uint64_t frame);
void script_free(script *self);

/* Events of one *source* come from the same button or axis, or are all of the mouse, the wheel, the
 * window, the text, the focus or the stalls. Returns a number below SOURCES. */
enum { SOURCES = AMC_BUTTON_COUNT + AMC_AXIS_COUNT + AMC_INPUT_FOCUS_LOST + 1 };
int source_of(const amc_input_event *input);

typedef struct words {
    char text[96];
} words;

/* These give the names that a program would use, such as AMC_KEY_A. */
words button_name(amc_button button);
words axis_name(amc_axis axis);

words describe_source(const amc_input_event *input);
words describe_event(const amc_input_event *input);

#endif
