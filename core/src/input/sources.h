/* A source is a button or one half of an axis. amc keeps the state of both kinds in the same
 * arrays, by *index*: a button's index is its number, and the halves of the axes follow. */
#ifndef AMC_INPUT_SOURCES_H
#define AMC_INPUT_SOURCES_H

#include <amc/input.h>

enum { AMC_SOURCE_COUNT = AMC_BUTTON_COUNT + 2 * AMC_AXIS_COUNT };

/* This is the state of every source, as one side sees it. Only the main side follows the halves of
 * the axes in the arrays that go by index. */
typedef struct amc_sources {
    /* A source that is swallowed is down, but does not count as held. */
    bool held[AMC_SOURCE_COUNT], swallowed[AMC_SOURCE_COUNT];
    /* These count what has happened since the last frame or tick. */
    int presses[AMC_SOURCE_COUNT], releases[AMC_SOURCE_COUNT];
    bool has_edges;
    double axes[AMC_AXIS_COUNT];
} amc_sources;

/* Logs an error for a number that is neither zero nor a source. */
bool amc_source_check(const char *function, const char *field, amc_input_source source);

/* The rest take only sources that have been checked. */

static inline bool amc_source_is_button(amc_input_source source) {
    return source < AMC_BUTTON_COUNT;
}

static inline int amc_source_index(amc_input_source source) {
    return amc_source_is_button(source) ? source : AMC_BUTTON_COUNT + source - AMC_AXIS_PLUS(0);
}

static inline amc_input_source amc_source_at(int index) {
    return index < AMC_BUTTON_COUNT ? index : AMC_AXIS_PLUS(0) + index - AMC_BUTTON_COUNT;
}

static inline amc_axis amc_source_axis(amc_input_source half) {
    return (amc_axis)((half - AMC_AXIS_PLUS(0)) / 2);
}

/* Returns how far an axis is pushed into that half, from 0 to 1. */
static inline double amc_source_tilt(const amc_sources *sources, amc_input_source half) {
    amc_axis axis = amc_source_axis(half);
    double tilt = half == AMC_AXIS_PLUS(axis) ? sources->axes[axis] : -sources->axes[axis];
    return tilt > 0 ? tilt : 0;
}

/* Returns a name for the player to read, which lasts as long as the process. */
const char *amc_source_name(amc_input_source source);

#endif
