#include "platform/system.h"

#include <stdlib.h>

bool system_has_display(void) {
#ifdef __APPLE__
    return true;
#else
    return getenv("DISPLAY") || getenv("WAYLAND_DISPLAY");
#endif
}
