/* Numbers are read and written here with a decimal point, whatever locale the program has set.
 * Any thread may call these, and no other thread's locale changes. */
#ifndef AMC_PLATFORM_C_LOCALE_H
#define AMC_PLATFORM_C_LOCALE_H

#include <amc/base.h>

#include <jansson.h>
#include <stdarg.h>

/* These do as vsnprintf, strtod and json_dump_callback do in the "C" locale. */
void amc_c_locale_vsnprintf(char *text, size_t size, const char *format, va_list arguments)
    AMC_PRINTF(3, 0);
double amc_c_locale_strtod(const char *text, char **end);
int amc_c_locale_dump_json(const json_t *value, json_dump_callback_t write, void *user,
                           size_t flags);

#endif
