/* A write to a closed pipe raises SIGPIPE, and one past the limit on file size raises SIGXFSZ.
 * Either would end the process with no cleanup. Inside a guard the write only fails, with EPIPE or
 * EFBIG. A guard covers the calling thread alone, and leaves the program's handlers as they are. */
#ifndef AMC_PLATFORM_POSIX_WRITE_GUARD_H
#define AMC_PLATFORM_POSIX_WRITE_GUARD_H

#include <signal.h>
#include <stdbool.h>

typedef struct amc_write_guard {
    sigset_t outer_mask;
    /* These are the signals that a failed write may have left pending, and that are amc's to take.
     */
    sigset_t own;
} amc_write_guard;

void amc_write_guard_begin(amc_write_guard *guard);
void amc_write_guard_end(const amc_write_guard *guard, bool write_failed);

#endif
