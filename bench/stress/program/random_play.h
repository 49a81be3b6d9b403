/* Makes a script at random, from what a program is known to ask about. */
#ifndef AMC_STRESS_PROGRAM_RANDOM_PLAY_H
#define AMC_STRESS_PROGRAM_RANDOM_PLAY_H

#include "script.h"

/* This is what the runs so far have shown of a program. */
typedef struct interests {
    bool buttons[AMC_BUTTON_COUNT], axes[AMC_AXIS_COUNT];
    /* The program reads typed text. */
    bool text;
    /* These buttons end the program, and so are kept for the end of a round. */
    bool quits[AMC_BUTTON_COUNT];
    /* These were pressed just before the program ended a long round, perhaps as part of a chord or
     * a menu. Long rounds press them only at the start, and so do most others. */
    bool ends_long_rounds[AMC_BUTTON_COUNT];
    /* The window starts at this size, which is zero without a renderer. */
    amc_vec2 window;
    /* The mouse is in the units of this virtual resolution, unless it is zero. */
    amc_vec2 virtual_size;
} interests;

typedef struct play_desc {
    uint64_t seed, frames;
    /* A thorough round uses every button, at the highest pace. Another may leave some out, and then
     * gets to places that a pause or a reset would keep it from. */
    bool is_thorough;
    /* A stall shows only on the real clock. */
    bool has_stalls;
    bool is_long;
} play_desc;

script play_at_random(const interests *known, play_desc desc);

#endif
