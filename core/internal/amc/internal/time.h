/* Time is kept as a whole number of nanoseconds, which sums without rounding. */
#ifndef AMC_INTERNAL_TIME_H
#define AMC_INTERNAL_TIME_H

#include <amc/base.h>

/* This is a moment on a monotonic clock, or a duration. */
typedef int64_t amc_time;

#define AMC_SECOND INT64_C(1000000000)
#define AMC_NEVER INT64_MAX

static inline double amc_time_to_seconds(amc_time time) {
    return (double)time / (double)AMC_SECOND;
}

static inline amc_time amc_time_from_seconds(double seconds) {
    return (amc_time)(seconds * (double)AMC_SECOND + 0.5);
}

#endif
