/* Windows takes text as UTF-16, and the tests keep it as UTF-8. */
#ifndef AMC_TESTS_PLATFORM_WIDE_H
#define AMC_TESTS_PLATFORM_WIDE_H

#include "support/check.h"

#include <windows.h>

enum { WIDE_CAPACITY = 4096 };

/* Gives a copy of a UTF-8 text, which lasts until the end of the enclosing block. */
#define WIDE(text) widen((text), (wchar_t[WIDE_CAPACITY]){0})

static inline wchar_t *widen(const char *text, wchar_t *wide) {
    assert_true(MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, text, -1, wide, WIDE_CAPACITY));
    return wide;
}

#endif
