/* cmocka, with the headers that it needs first and the assertions that it lacks. */
#ifndef AMC_TESTS_CHECK_H
#define AMC_TESTS_CHECK_H

#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* cmocka is built with MinGW's own printf, which knows C99's formats. Its header would have them
 * checked against those of Windows' printf. */
#ifdef __MINGW32__
#define __printf__ __gnu_printf__
#endif
#include <cmocka.h>
#undef __printf__

#define assert_near(actual, expected, tolerance) \
    check_near((actual), (expected), (tolerance), #actual, __FILE__, __LINE__)
#define assert_contains(text, part) check_contains((text), (part), __FILE__, __LINE__)

void check_near(double actual, double expected, double tolerance, const char *expression,
                const char *file, int line);
void check_contains(const char *text, const char *part, const char *file, int line);

#endif
