#include "output.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool amc_output_flush(const char *program) {
    static bool reported;
    bool flushed = fflush(stdout) == 0;
    if (flushed && !ferror(stdout)) return true;
    if (!reported) {
        fprintf(stderr, "%s: cannot write to standard output: %s\n", program,
                flushed ? "an earlier write failed" : strerror(errno));
    }
    reported = true;
    return false;
}
