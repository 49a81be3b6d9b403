#include "platform/system.h"

#include <stdlib.h>

FILE *system_create_file(const char *path) {
    return fopen(path, "wb");
}

bool system_has_display(void) {
#ifdef __APPLE__
    return true;
#else
    return getenv("DISPLAY") || getenv("WAYLAND_DISPLAY");
#endif
}
