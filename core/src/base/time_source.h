/* The seam through which both loops read the time and wait. Tests put a driven clock behind it. */
#ifndef AMC_BASE_TIME_SOURCE_H
#define AMC_BASE_TIME_SOURCE_H

#include "platform/clock.h"
#include "platform/thread.h"

typedef struct amc_time_source amc_time_source;
struct amc_time_source {
    amc_time (*now)(const amc_time_source *source);
    /* Returns at the deadline or earlier, and at once if the signal was raised since the last wait.
     * The last `spin` before the deadline is spent awake; with AMC_NEVER, the first is. With a null
     * signal it only sleeps. */
    void (*wait)(const amc_time_source *source, amc_wake_signal *signal, amc_time deadline,
                 amc_time spin);
    /* Does as amc_thread_start, for a thread that will wait on this source. */
    int (*start_thread)(const amc_time_source *source, amc_thread *thread,
                        const amc_thread_desc *desc);
};

extern const amc_time_source amc_system_time;

static inline amc_time amc_now(const amc_time_source *source) {
    return source->now(source);
}

#endif
