#include "platform/clocks.h"

#include <math.h>
#include <time.h>

static double seconds_on(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double amc_wall_seconds(void) {
    return seconds_on(CLOCK_MONOTONIC);
}

double amc_thread_cpu_seconds(void) {
    return seconds_on(CLOCK_THREAD_CPUTIME_ID);
}

double amc_process_cpu_seconds(void) {
    return seconds_on(CLOCK_PROCESS_CPUTIME_ID);
}

static struct timespec to_timespec(double seconds) {
    return (struct timespec){(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
}

void bench_sleep_until(double deadline) {
#ifdef __APPLE__
    struct timespec span = to_timespec(fmax(deadline - amc_wall_seconds(), 0));
    nanosleep(&span, NULL);
#else
    struct timespec until = to_timespec(deadline);
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
#endif
}
