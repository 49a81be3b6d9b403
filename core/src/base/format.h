/* amc writes numbers as in the "C" locale, whatever locale the program has set. */
#ifndef AMC_BASE_FORMAT_H
#define AMC_BASE_FORMAT_H

#include <amc/base.h>

#include <stdarg.h>

/* These are snprintf and vsnprintf in the "C" locale. Any thread may call them. */
void amc_format(char *text, size_t size, const char *format, ...) AMC_PRINTF(3, 4);
void amc_vformat(char *text, size_t size, const char *format, va_list arguments) AMC_PRINTF(3, 0);

#endif
