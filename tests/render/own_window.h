/* An Application with a window of amc's own, which counts its input and its pictures. */
#ifndef AMC_TESTS_RENDER_OWN_WINDOW_H
#define AMC_TESTS_RENDER_OWN_WINDOW_H

#include "support/fixture.h"

#include <amc/render.h>

/* A display may take any time to answer, so this is a limit and not an expectation. */
enum { MOST_FRAMES = 3000 };

#define run_until(condition)                                              \
    for (int frames_run = 0; !(condition); frames_run++) {                \
        if (frames_run == MOST_FRAMES) fail_msg("never: %s", #condition); \
        run_frames(1);                                                    \
    }

/* This is an app_test whose window is open and has the keyboard. */
#define window_test(test) cmocka_unit_test_setup_teardown(test, open_window, fixture_stop)

typedef struct tally {
    int presses[AMC_BUTTON_COUNT], releases[AMC_BUTTON_COUNT];
    double wheel;
} tally;

/* The window asks for these modes in fullscreen. */
extern const amc_display_mode MODES[4];

extern tally in_updates;
extern int pictures;

const tally *in_ticks(void);
int open_window(void **state);

#endif
