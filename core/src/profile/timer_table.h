/* One loop's time by name: a timer for each Manager, kind of Control and zone. */
#ifndef AMC_PROFILE_TIMER_TABLE_H
#define AMC_PROFILE_TIMER_TABLE_H

#include "base/time_source.h"
#include "profile/histogram.h"

#include <amc/internal/table.h>

/* Of each type. Later names share one timer, so memory stays fixed whatever the names are. */
enum { AMC_MAX_TIMERS = 256, AMC_TIMING_TYPES = AMC_TIMING_ZONE + 1 };

typedef struct amc_timer {
    /* Constant, but for `next`, which is set once. */
    const char *name;
    amc_timing_type type;
    struct amc_timer *_Atomic next;

    /* What a stopwatch has charged to it in this frame or tick. */
    amc_time charged;
    bool is_charged;
    struct amc_timer *next_charged;

    amc_histogram histogram;
} amc_timer;

/* One thread opens timers, and any other may walk them from `first`. A zeroed one is empty. */
typedef struct amc_timer_table {
    amc_timer *_Atomic first;
    amc_timer *last;
    amc_table names[AMC_TIMING_TYPES];
} amc_timer_table;

/* Opens it if it is new. Null when out of memory, which costs only the figure. */
amc_timer *amc_timer_table_find(amc_timer_table *timers, amc_timing_type type, const char *name);
void amc_timer_table_free(amc_timer_table *timers);

static inline amc_timer *amc_timer_at(amc_timer *const _Atomic *link) {
    return atomic_load_explicit(link, memory_order_acquire);
}

/* Splits a walk over hooks between timers. It reads the clock only where the name changes, and
 * after a walk with many changes it sits out the next few, so that its mean cost has a bound. */
typedef struct amc_stopwatch {
    amc_timer_table *timers;
    const amc_time_source *time;
    /* What runs now, and since when. Names are told apart by address. */
    const char *name;
    amc_timer *timer, *first_charged;
    amc_time since;
    /* Clock readings that later walks have yet to make up for. */
    size_t debt;
    bool resting;
} amc_stopwatch;

void amc_stopwatch_change(amc_stopwatch *stopwatch, amc_timing_type type, const char *name);

/* Charges what follows to a name. */
static inline void amc_stopwatch_charge(amc_stopwatch *stopwatch, amc_timing_type type,
                                        const char *name) {
    if (!stopwatch->resting && name != stopwatch->name) amc_stopwatch_change(stopwatch, type, name);
}

static inline void amc_stopwatch_pause(amc_stopwatch *stopwatch) {
    amc_stopwatch_charge(stopwatch, AMC_TIMING_MEASURE, NULL);
}

/* Ends the walk: each timer that was charged gets one sample. */
void amc_stopwatch_close(amc_stopwatch *stopwatch);

#endif
