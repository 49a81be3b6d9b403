#include "read/number.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"
#define SPACES " \n\r\t"

enum { MOST_DIGITS = 400, LARGEST_EXPONENT = 9999 };

static const char *scan_exponent(const char *text, long *exponent) {
    *exponent = 0;
    if (*text != 'e' && *text != 'E') return text;
    const char *digits = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!amc_is_digit(*digits)) return NULL;
    *exponent = strtol(text + 1, NULL, 10);
    if (*exponent < -LARGEST_EXPONENT || *exponent > LARGEST_EXPONENT) return NULL;
    return digits + strspn(digits, DIGITS);
}

/* The decimal point is all that a locale changes for strtod, so 1.25 is given to it as 125e-2. */
const char *amc_scan_number(const char *text, double *number) {
    text += strspn(text, SPACES);
    bool is_negative = *text == '-';
    const char *whole = text + (is_negative || *text == '+');
    size_t whole_size = strspn(whole, DIGITS);
    const char *fraction = whole + whole_size + (whole[whole_size] == '.');
    size_t fraction_size = strspn(fraction, DIGITS), size = whole_size + fraction_size;
    long exponent;
    const char *rest = scan_exponent(fraction + fraction_size, &exponent);
    if (!rest || !size || size > MOST_DIGITS) return NULL;

    char plain[MOST_DIGITS + 32];
    memcpy(plain, whole, whole_size);
    memcpy(plain + whole_size, fraction, fraction_size);
    snprintf(plain + size, sizeof plain - size, "e%ld", exponent - (long)fraction_size);
    double magnitude = strtod(plain, NULL);
    if (magnitude > DBL_MAX) return NULL;
    *number = is_negative && magnitude > 0 ? -magnitude : magnitude;
    return rest + strspn(rest, SPACES);
}

bool amc_scan_color(const char *text, amc_color *color) {
    text += *text == '#';
    size_t size = strspn(text, DIGITS "abcdefABCDEF");
    if (text[size] || (size != 3 && size != 6 && size != 8)) return false;
    uint32_t bits = (uint32_t)strtoul(text, NULL, 16);
    if (size == 3) bits = ((bits & 0xF00) << 8 | (bits & 0xF0) << 4 | (bits & 0xF)) * 0x11;
    *color = size == 8 ? bits << 8 | bits >> 24 : AMC_RGB(bits);
    return true;
}
