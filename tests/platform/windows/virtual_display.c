/* Every process on Windows has a desktop, so there is nothing to start. Under Wine that desktop is
 * the X server which scripts/cross starts. */
#include "platform/virtual_display.h"

void virtual_display_open(const char *screen, bool with_window_manager) {
    (void)screen, (void)with_window_manager;
}

void virtual_display_close(void) {}
