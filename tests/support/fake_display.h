/* A window without SDL, for tests of the frame loop on the driven clock. */
#ifndef AMC_TESTS_FAKE_DISPLAY_H
#define AMC_TESTS_FAKE_DISPLAY_H

#include <amc/internal/display.h>

#include <stdint.h>

typedef struct fake_display {
    /* A test may set `minimized` and `refresh_hz`. */
    amc_display display;
    /* If this is set, it is called where the draw hooks would be. */
    void (*on_draw)(void);
    /* The next present blocks for so many seconds. */
    double block_once;
    /* If this is set, the next poll finds the window closed. */
    bool close;

    uint64_t polls, pictures;
    bool destroyed;
} fake_display;

/* Call this from `initialize`. `fake` must outlive the Application. */
void fake_display_add(fake_display *fake);

#endif
