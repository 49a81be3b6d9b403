#include "base/c_locale.h"

#include <stdio.h>

/* The C library keeps the "C" locale as a constant, so making it neither allocates nor fails. */
locale_t amc_c_locale_enter(void) {
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

void amc_c_locale_leave(locale_t outer) {
    freelocale(uselocale(outer));
}

void amc_vformat(char *text, size_t size, const char *format, va_list arguments) {
    locale_t outer = amc_c_locale_enter();
    vsnprintf(text, size, format, arguments);
    amc_c_locale_leave(outer);
}

void amc_format(char *text, size_t size, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    amc_vformat(text, size, format, arguments);
    va_end(arguments);
}
