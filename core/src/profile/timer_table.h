/* A timer table holds one loop's time by name: it has a timer for each Manager, kind of Control and
 * zone. */
#ifndef AMC_PROFILE_TIMER_TABLE_H
#define AMC_PROFILE_TIMER_TABLE_H

#include "base/time_source.h"
#include "profile/histogram.h"

#include <amc/internal/table.h>

/* Each type of timing has at most this many timers. Later names share one more, so memory stays
 * fixed whatever the names are. */
enum { AMC_MAX_TIMERS = 256, AMC_TIMING_TYPES = AMC_TIMING_ZONE + 1 };

typedef struct amc_timer {
    /* The name and the type are constant, and `next` is set once. */
    const char *name;
    amc_timing_type type;
    struct amc_timer *_Atomic next;

    /* The timer has run for `elapsed` in the stopwatch's present walk. If `is_pending` is set, it
     * is in the stopwatch's list of the timers that get a sample when that walk ends. */
    amc_time elapsed;
    bool is_pending;
    struct amc_timer *next_pending;

    amc_histogram histogram;
} amc_timer;

/* One thread adds timers, and any other may walk them from `first`. A zeroed table is empty. */
typedef struct amc_timer_table {
    amc_timer *_Atomic first;
    amc_timer *last;
    amc_table names[AMC_TIMING_TYPES];
} amc_timer_table;

/* Returns the timer of a name, and adds it if it is new. When out of memory it returns null, which
 * costs only that figure. */
amc_timer *amc_timer_table_find(amc_timer_table *table, amc_timing_type type, const char *name);
void amc_timer_table_free(amc_timer_table *table);

static inline amc_timer *amc_timer_at(amc_timer *const _Atomic *link) {
    return atomic_load_explicit(link, memory_order_acquire);
}

/* A stopwatch divides the time of a walk over hooks between timers. It reads the clock only where
 * the name changes. After a walk with many changes it skips the next few walks, so that its mean
 * cost has a bound. */
typedef struct amc_stopwatch {
    amc_timer_table *table;
    const amc_time_source *time;
    /* This name's timer has been running since `since`. Names are told apart by their address. */
    const char *name;
    amc_timer *timer, *first_pending;
    amc_time since;
    /* This counts the clock readings beyond the walks' allowance. Walks are skipped until their
     * allowances have made up for it. */
    size_t excess_readings;
    bool skips_walk;
} amc_stopwatch;

void amc_stopwatch_switch(amc_stopwatch *stopwatch, amc_timing_type type, const char *name);

/* Counts the time that follows towards a name, or towards nothing if the name is null. */
static inline void amc_stopwatch_run(amc_stopwatch *stopwatch, amc_timing_type type,
                                     const char *name) {
    if (!stopwatch->skips_walk && name != stopwatch->name)
        amc_stopwatch_switch(stopwatch, type, name);
}

static inline void amc_stopwatch_pause(amc_stopwatch *stopwatch) {
    amc_stopwatch_run(stopwatch, AMC_TIMING_MEASURE, NULL);
}

/* Ends the walk, and gives one sample to each timer that ran in it. */
void amc_stopwatch_end_walk(amc_stopwatch *stopwatch);

#endif
