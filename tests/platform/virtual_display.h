/* A display for tests that open windows. On POSIX it is an X server of the test's own. */
#ifndef AMC_TESTS_PLATFORM_VIRTUAL_DISPLAY_H
#define AMC_TESTS_PLATFORM_VIRTUAL_DISPLAY_H

#include <stdbool.h>

/* Starts Xvfb with a screen such as "800x600x24", and points this process and its children at it.
 * Keyboard focus, resizing, minimising and fullscreen need the window manager. */
void virtual_display_open(const char *screen, bool with_window_manager);
void virtual_display_close(void);

/* These two are a cmocka group's fixture: a screen of 1280 by 800, without a window manager. */
static inline int virtual_display_setup(void **state) {
    (void)state;
    virtual_display_open("1280x800x24", false);
    return 0;
}

static inline int virtual_display_teardown(void **state) {
    (void)state;
    virtual_display_close();
    return 0;
}

#endif
