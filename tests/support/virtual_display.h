/* An X server of the test's own, for windows and real input. */
#ifndef AMC_TESTS_VIRTUAL_DISPLAY_H
#define AMC_TESTS_VIRTUAL_DISPLAY_H

#include <stdbool.h>
#include <stdint.h>

/* Starts Xvfb with a screen such as "800x600x24", and points this process and its children at it.
 * Resizing, minimising and fullscreen need the window manager. */
void virtual_display_open(const char *screen, bool with_window_manager);
void virtual_display_close(void);

/* What the screen shows now, as 0xRRGGBB. */
uint32_t virtual_display_pixel(int x, int y);

/* For cmocka_run_group_tests: 1280 by 800, without a window manager. */
int virtual_display_setup(void **state);
int virtual_display_teardown(void **state);

#endif
