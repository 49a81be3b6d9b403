/* Numbers and colours in text. Nothing here depends on the locale. */
#ifndef AMC_LEVEL_READ_NUMBER_H
#define AMC_LEVEL_READ_NUMBER_H

#include <amc/painter.h>

static inline bool amc_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool amc_is_space(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\t';
}

static inline const char *amc_skip_space(const char *text, const char *end) {
    while (text < end && amc_is_space(*text)) text++;
    return text;
}

/** Reads a finite decimal number, and the white space round it, from the start of a terminated
 *  text. Returns the rest of the text, or null if there is no such number. */
const char *amc_scan_number(const char *text, double *number);

/** Reads #RGB, #RRGGBB or #AARRGGBB, with or without the #, which must be all of the text. */
bool amc_scan_color(const char *text, amc_color *color);

#endif
