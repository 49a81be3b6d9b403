#include "base/format.h"

#include "platform/c_locale.h"

void amc_vformat(char *text, size_t size, const char *format, va_list arguments) {
    amc_c_locale_vsnprintf(text, size, format, arguments);
}

void amc_format(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    amc_vformat(text, size, format, arguments);
    va_end(arguments);
}
