#include "platform/system.h"

bool system_has_display(void) {
    return true;
}
