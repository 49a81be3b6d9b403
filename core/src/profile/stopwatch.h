/* A stopwatch divides the time of a walk over hooks between timers. It reads the clock only where
 * the name changes. After a walk with many changes it may skip the next few walks, so that its mean
 * cost has a bound. */
#ifndef AMC_PROFILE_STOPWATCH_H
#define AMC_PROFILE_STOPWATCH_H

#include "base/time_source.h"
#include "profile/timer_table.h"

typedef struct amc_stopwatch {
    amc_timer_table *table;
    const amc_time_source *time;
    /* This name's timer has been running since `since`. Names are told apart by their address. */
    const char *name;
    amc_timer *timer;
    amc_time since;
    /* This counts the clock readings beyond the walks' allowance. Walks are skipped until their
     * allowances have made up for it. */
    size_t excess_readings;
    bool skips_walk;
} amc_stopwatch;

void amc_stopwatch_switch(amc_stopwatch *stopwatch, amc_subject subject, amc_hook hook,
                          const char *name);

/* Counts the time that follows towards a name, or towards nothing if the name is null. */
static inline void amc_stopwatch_run(amc_stopwatch *stopwatch, amc_subject subject, amc_hook hook,
                                     const char *name) {
    if (!stopwatch->skips_walk && name != stopwatch->name)
        amc_stopwatch_switch(stopwatch, subject, hook, name);
}

static inline void amc_stopwatch_pause(amc_stopwatch *stopwatch) {
    amc_stopwatch_run(stopwatch, AMC_SUBJECT_APPLICATION, AMC_HOOK_NONE, NULL);
}

/* Decides, between two walks, whether the next is timed. */
void amc_stopwatch_plan_walk(amc_stopwatch *stopwatch, bool may_skip);

#endif
