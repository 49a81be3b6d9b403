#include <amc/internal/assertion.h>

#include <stdio.h>
#include <stdlib.h>

#if AMC_ASSERTIONS
/* This does not go through the log, whose hook could call back into what is broken. */
_Noreturn void amc_assertion_failed(const char *file, int line, const char *condition) {
    fprintf(stderr, "amc: %s:%d: the assertion `%s` failed\n", file, line, condition);
    abort();
}
#endif
