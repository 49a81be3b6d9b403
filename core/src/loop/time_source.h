/* The seam through which both loops read time and wait. Tests put a driven clock behind it. */
#ifndef AMC_LOOP_TIME_SOURCE_H
#define AMC_LOOP_TIME_SOURCE_H

#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>
#include <stdint.h>

/* Nanoseconds on a monotonic clock. */
typedef int64_t amc_time;

#define AMC_SECOND INT64_C(1000000000)
#define AMC_NEVER INT64_MAX

static inline double amc_time_to_seconds(amc_time time) {
    return (double)time / (double)AMC_SECOND;
}

static inline amc_time amc_time_from_seconds(double seconds) {
    return (amc_time)(seconds * (double)AMC_SECOND + 0.5);
}

/* What one thread waits on and others ring. It carries no data: the waiter looks again. */
typedef sem_t amc_bell;

typedef struct amc_time_source amc_time_source;

struct amc_time_source {
    amc_time (*now)(const amc_time_source *source);
    /* Returns at the deadline or earlier, and at once if the bell was rung since the last wait. The
     * last `spin` before the deadline is spent awake; with AMC_NEVER, the first. */
    void (*wait)(const amc_time_source *source, amc_bell *bell, amc_time deadline, amc_time spin);
    void (*ring)(const amc_time_source *source, amc_bell *bell);
    /* As pthread_create. */
    int (*start_thread)(const amc_time_source *source, pthread_t *thread,
                        const pthread_attr_t *attributes, void *(*run)(void *), void *argument);
};

extern const amc_time_source amc_system_time;

#endif
