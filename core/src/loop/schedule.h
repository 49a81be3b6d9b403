/* A schedule is a series of deadlines at a fixed period, counted from an origin so that they never
 * drift. */
#ifndef AMC_LOOP_SCHEDULE_H
#define AMC_LOOP_SCHEDULE_H

#include <amc/internal/time.h>

typedef struct amc_schedule {
    amc_time origin;
    /* The next deadline is `passed` periods after the origin. The period is in seconds. */
    double period;
    uint64_t passed;
} amc_schedule;

static inline amc_time amc_schedule_deadline(const amc_schedule *schedule) {
    return schedule->origin + amc_time_from_seconds((double)schedule->passed * schedule->period);
}

/* Moves to the next deadline, one `period` after this one. */
static inline void amc_schedule_advance(amc_schedule *schedule, double period) {
    if (period != schedule->period)
        *schedule = (amc_schedule){amc_schedule_deadline(schedule), period, 0};
    schedule->passed++;
}

/* If the deadline is a whole period or more behind, skips to the first one after `now`. Returns how
 * many were skipped. */
static inline uint64_t amc_schedule_skip_overdue(amc_schedule *schedule, amc_time now) {
    double late = amc_time_to_seconds(now - amc_schedule_deadline(schedule));
    if (late < schedule->period) return 0;
    uint64_t skipped = (uint64_t)(late / schedule->period) + 1;
    schedule->passed += skipped;
    return skipped;
}

#endif
