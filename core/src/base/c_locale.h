/* amc reads and writes numbers as in the "C" locale, whatever locale the program has set. Any
 * thread may call these, and the other threads' locales stay as they are. */
#ifndef AMC_BASE_C_LOCALE_H
#define AMC_BASE_C_LOCALE_H

#include <amc/base.h>

#include <locale.h>
#include <stdarg.h>

/* Puts the calling thread in the "C" locale, and returns the locale to go back to. No hook may run
 * in between, since hooks expect the program's locale. */
locale_t amc_c_locale_enter(void);
void amc_c_locale_leave(locale_t outer);

/* These are snprintf and vsnprintf in the "C" locale. */
void amc_format(char *text, size_t size, const char *format, ...) AMC_PRINTF(3, 4);
void amc_vformat(char *text, size_t size, const char *format, va_list arguments) AMC_PRINTF(3, 0);

#endif
