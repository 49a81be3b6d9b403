/* What the add-on asks about the machine and the process. */
#ifndef AMC_BATCH_HOST_H
#define AMC_BATCH_HOST_H

#include <stdbool.h>
#include <stdint.h>

enum { AMC_MAX_CORES = 4096 };

/** This says which of the machine's logical cores a process may run on. */
typedef struct amc_core_set {
    bool has[AMC_MAX_CORES];
} amc_core_set;

void amc_host_cores(amc_core_set *cores);

/** Returns the seconds on a monotonic clock. */
double amc_host_seconds(void);

/** Sleeps for less than a second. */
void amc_host_sleep(double seconds);

int64_t amc_host_process_id(void);

bool amc_host_stderr_is_terminal(void);

/** Writes text on stderr. A pipe that nobody reads does not end the process. */
void amc_host_print(const char *text);

#endif
