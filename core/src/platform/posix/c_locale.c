#include "platform/c_locale.h"

#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __APPLE__
#include <xlocale.h>
#endif

/* Returns the locale to go back to. glibc and musl keep the "C" locale as a constant, so making it
 * allocates nothing. If it fails on another system, the thread keeps its locale. */
static locale_t enter(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return plain ? uselocale(plain) : (locale_t)0;
}

static void leave(locale_t outer) {
    int error = errno;
    if (outer) freelocale(uselocale(outer));
    errno = error;
}

void amc_c_locale_vsnprintf(char *text, size_t size, const char *format, va_list arguments) {
    locale_t outer = enter();
    vsnprintf(text, size, format, arguments);
    leave(outer);
}

double amc_c_locale_strtod(const char *text, char **end) {
    locale_t outer = enter();
    double value = strtod(text, end);
    leave(outer);
    return value;
}

/* Jansson undoes a locale's decimal point only if that is a single byte. */
int amc_c_locale_dump_json(const json_t *value, json_dump_callback_t write, void *user,
                           size_t flags) {
    locale_t outer = enter();
    int result = json_dump_callback(value, write, user, flags);
    leave(outer);
    return result;
}
