#include "check.h"

#include <math.h>
#include <string.h>

void check_near(double actual, double expected, double tolerance, const char *expression,
                const char *file, int line) {
    if (fabs(actual - expected) <= tolerance) return;
    print_error("%s is %.17g, not within %g of %.17g\n", expression, actual, tolerance, expected);
    _fail(file, line);
}

void check_contains(const char *text, const char *part, const char *file, int line) {
    if (text && strstr(text, part)) return;
    print_error("\"%s\" is not in \"%s\"\n", part, text ? text : "(null)");
    _fail(file, line);
}
