/* Seconds on the system's clocks. */
#ifndef AMC_TRIAL_CLOCKS_H
#define AMC_TRIAL_CLOCKS_H

#include <time.h>

static inline double amc_seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

static inline double amc_wall_seconds(void) {
    return amc_seconds_on(CLOCK_MONOTONIC);
}

static inline double amc_thread_cpu_seconds(void) {
    return amc_seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

static inline double amc_process_cpu_seconds(void) {
    return amc_seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

#endif
