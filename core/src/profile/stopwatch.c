#include "profile/stopwatch.h"

#include <amc/internal/assertion.h>

/* A walk may read the clock this many times on average, which takes a few microseconds. */
enum { READINGS_PER_WALK = 128 };

void amc_stopwatch_switch(amc_stopwatch *stopwatch, amc_subject subject, amc_hook hook,
                          const char *name) {
    amc_time now = amc_now(stopwatch->time);
    if (stopwatch->timer)
        amc_timer_table_add(stopwatch->table, stopwatch->timer, now - stopwatch->since);
    stopwatch->name = name;
    stopwatch->timer = name ? amc_timer_table_find(stopwatch->table, subject, hook, name) : NULL;
    stopwatch->since = now;
    stopwatch->excess_readings++;
}

void amc_stopwatch_plan_walk(amc_stopwatch *stopwatch, bool may_skip) {
    AMC_ASSERT(!stopwatch->name);
    stopwatch->skips_walk = may_skip && stopwatch->excess_readings > READINGS_PER_WALK;
    stopwatch->excess_readings =
        stopwatch->skips_walk ? stopwatch->excess_readings - READINGS_PER_WALK : 0;
}
