/* Both loops read the time and wait through a time source, so that tests can put a clock of their
 * own in its place. */
#ifndef AMC_BASE_TIME_SOURCE_H
#define AMC_BASE_TIME_SOURCE_H

#include "platform/clock.h"
#include "platform/thread.h"

typedef struct amc_time_source amc_time_source;
struct amc_time_source {
    amc_time (*now)(const amc_time_source *source);
    /* Returns at the deadline or earlier, and at once if the signal was raised since the last wait.
     * The thread stays awake for the last `spin` nanoseconds before the deadline or, with
     * AMC_NEVER, for the first. With a null signal it only sleeps. */
    void (*wait)(const amc_time_source *source, amc_wake_signal *signal, amc_time deadline,
                 amc_time spin);
    /* Does as amc_thread_start, for a thread that will wait on this source. */
    int (*start_thread)(const amc_time_source *source, amc_thread *thread,
                        const amc_thread_desc *desc);
    /* Does as amc_clock_usage. */
    amc_thread_usage (*usage)(const amc_time_source *source);
};

extern const amc_time_source amc_system_time;

static inline amc_time amc_now(const amc_time_source *source) {
    return source->now(source);
}

#endif
