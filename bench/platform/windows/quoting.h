/* A Windows program gets one line, which its C library splits into arguments. */
#ifndef BENCH_PLATFORM_WINDOWS_QUOTING_H
#define BENCH_PLATFORM_WINDOWS_QUOTING_H

#include <string.h>

/* Adds a word in quotes, which takes up to twice its length and two bytes more, and returns the
 * new end. The C library takes backslashes literally unless a quote follows them, so
 * only those are doubled. */
static inline char *bench_add_quoted(char *end, const char *word) {
    *end++ = '"';
    for (; *word; word++) {
        char after_backslashes = word[strspn(word, "\\")];
        if (*word == '"' || (*word == '\\' && (after_backslashes == '"' || !after_backslashes)))
            *end++ = '\\';
        *end++ = *word;
    }
    *end++ = '"';
    return end;
}

#endif
