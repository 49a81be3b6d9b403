#include "profile/timer_table.h"

#include <string.h>

/* A few microseconds' worth. */
enum { READINGS_PER_WALK = 128 };

static amc_timer *add_timer(amc_timer_table *timers, amc_timing_type type, const char *name) {
    amc_table_entry *entry =
        amc_table_insert(AMC_SCRATCH, &timers->names[type], name, strlen(name));
    if (!entry) return NULL;
    if (entry->value) return entry->value;
    amc_timer *timer = entry->value = calloc(1, sizeof *timer);
    if (!timer) {
        amc_table_remove(&timers->names[type], entry);
        return NULL;
    }
    timer->name = entry->key;
    timer->type = type;
    atomic_store_explicit(timers->last ? &timers->last->next : &timers->first, timer,
                          memory_order_release);
    return timers->last = timer;
}

amc_timer *amc_timer_table_find(amc_timer_table *timers, amc_timing_type type, const char *name) {
    if (!*name) name = "(unnamed)";
    const amc_table_entry *entry = amc_table_find(&timers->names[type], name, strlen(name));
    if (entry) return entry->value;
    return add_timer(timers, type, timers->names[type].count < AMC_MAX_TIMERS ? name : "(others)");
}

void amc_timer_table_free(amc_timer_table *timers) {
    for (size_t type = 0; type < AMC_TIMING_TYPES; type++)
        amc_table_free(&timers->names[type], free);
}

static void charge(amc_stopwatch *stopwatch, amc_timer *timer, amc_time duration) {
    timer->charged += duration;
    if (timer->is_charged) return;
    timer->is_charged = true;
    timer->next_charged = stopwatch->first_charged;
    stopwatch->first_charged = timer;
}

void amc_stopwatch_change(amc_stopwatch *stopwatch, amc_timing_type type, const char *name) {
    amc_time now = stopwatch->time->now(stopwatch->time);
    if (stopwatch->timer) charge(stopwatch, stopwatch->timer, now - stopwatch->since);
    stopwatch->name = name;
    stopwatch->timer = name ? amc_timer_table_find(stopwatch->timers, type, name) : NULL;
    stopwatch->since = now;
    stopwatch->debt++;
}

void amc_stopwatch_close(amc_stopwatch *stopwatch) {
    amc_stopwatch_pause(stopwatch);
    for (amc_timer *timer = stopwatch->first_charged; timer; timer = timer->next_charged) {
        amc_histogram_add(&timer->histogram, timer->charged);
        timer->charged = 0;
        timer->is_charged = false;
    }
    stopwatch->first_charged = NULL;
    stopwatch->debt -= stopwatch->debt < READINGS_PER_WALK ? stopwatch->debt : READINGS_PER_WALK;
    stopwatch->resting = stopwatch->debt > 0;
}
