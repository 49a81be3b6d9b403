#include "base/format.h"

#include "platform/process.h"

#include <stdio.h>

void amc_vformat(char *text, size_t size, const char *format, va_list arguments) {
    amc_saved_locale outer = amc_c_locale_enter();
    vsnprintf(text, size, format, arguments);
    amc_c_locale_leave(outer);
}

void amc_format(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    amc_vformat(text, size, format, arguments);
    va_end(arguments);
}
