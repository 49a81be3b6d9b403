/* The C library that comes with Windows, msvcrt.dll, cannot give one thread a locale of its own.
 * So the program's locale stays, and its decimal point is exchanged for a full stop. On Windows
 * that point is a single byte. */
#include "platform/c_locale.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* This is twice the longest line that amc formats. */
enum { SCRATCH_SIZE = 2048 };

/* These bytes, which UTF-8 never uses, enclose each floating-point number in formatted text. */
static const char NUMBER_START = '\xFE', NUMBER_END = '\xFF';

static char decimal_point(void) {
    return *localeconv()->decimal_point;
}

/* `marked` has room for twice the length of `format`. */
static void mark_numbers(const char *format, char *marked) {
    while (*format) {
        size_t length = *format == '%' ? 2 + strspn(format + 1, "-+ #0123456789.*hljztLI") : 1;
        bool is_number = length > 1 && strchr("aAeEfFgG", format[length - 1]);
        if (is_number) *marked++ = NUMBER_START;
        for (; length && *format; length--) *marked++ = *format++;
        if (is_number) *marked++ = NUMBER_END;
    }
    *marked = '\0';
}

static void copy_unmarked(const char *marked, char *text, size_t size) {
    char point = decimal_point();
    size_t length = 0;
    for (bool in_number = false; *marked && length + 1 < size; marked++) {
        if (*marked == NUMBER_START || *marked == NUMBER_END) {
            in_number = *marked == NUMBER_START;
        } else {
            text[length++] = in_number && *marked == point ? '.' : *marked;
        }
    }
    if (size) text[length] = '\0';
}

void amc_c_locale_vsnprintf(char *text, size_t size, const char *format, va_list arguments) {
    if (decimal_point() == '.' || strlen(format) >= SCRATCH_SIZE / 2) {
        vsnprintf(text, size, format, arguments);
        return;
    }
    char marked_format[SCRATCH_SIZE], marked_text[SCRATCH_SIZE];
    mark_numbers(format, marked_format);
    vsnprintf(marked_text, sizeof marked_text, marked_format, arguments);
    copy_unmarked(marked_text, text, size);
}

double amc_c_locale_strtod(const char *text, char **end) {
    char point = decimal_point();
    if (point == '.') return strtod(text, end);

    /* The copy stops at the locale's own point, as a number in the "C" locale does. */
    char local[SCRATCH_SIZE], *local_end;
    size_t length = 0;
    for (; text[length] && text[length] != point && length + 1 < sizeof local; length++)
        local[length] = text[length] == '.' ? point : text[length];
    local[length] = '\0';
    double value = strtod(local, &local_end);
    *end = (char *)(uintptr_t)(text + (local_end - local));
    return value;
}

/* Jansson exchanges a single-byte point itself. */
int amc_c_locale_dump_json(const json_t *value, json_dump_callback_t write, void *user,
                           size_t flags) {
    return json_dump_callback(value, write, user, flags);
}
