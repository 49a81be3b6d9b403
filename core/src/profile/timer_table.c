#include "profile/timer_table.h"

#include <string.h>

/* A walk may read the clock this many times on average, which takes a few microseconds. */
enum { READINGS_PER_WALK = 128 };

static amc_timer *add_timer(amc_timer_table *table, amc_timing_type type, const char *name) {
    amc_table_entry *entry = amc_table_insert(AMC_SCRATCH, &table->names[type], name, strlen(name));
    if (!entry) return NULL;
    if (entry->value) return entry->value;
    amc_timer *timer = entry->value = calloc(1, sizeof *timer);
    if (!timer) {
        amc_table_remove(&table->names[type], entry);
        return NULL;
    }
    timer->name = entry->key;
    timer->type = type;
    atomic_store_explicit(table->last ? &table->last->next : &table->first, timer,
                          memory_order_release);
    return table->last = timer;
}

amc_timer *amc_timer_table_find(amc_timer_table *table, amc_timing_type type, const char *name) {
    if (!*name) name = "(unnamed)";
    const amc_table_entry *entry = amc_table_find(&table->names[type], name, strlen(name));
    if (entry) return entry->value;
    return add_timer(table, type, table->names[type].count < AMC_MAX_TIMERS ? name : "(others)");
}

void amc_timer_table_free(amc_timer_table *table) {
    for (size_t type = 0; type < AMC_TIMING_TYPES; type++)
        amc_table_free(&table->names[type], free);
}

static void add_elapsed(amc_stopwatch *stopwatch, amc_timer *timer, amc_time duration) {
    timer->elapsed += duration;
    if (timer->is_pending) return;
    timer->is_pending = true;
    timer->next_pending = stopwatch->first_pending;
    stopwatch->first_pending = timer;
}

void amc_stopwatch_switch(amc_stopwatch *stopwatch, amc_timing_type type, const char *name) {
    amc_time now = stopwatch->time->now(stopwatch->time);
    if (stopwatch->timer) add_elapsed(stopwatch, stopwatch->timer, now - stopwatch->since);
    stopwatch->name = name;
    stopwatch->timer = name ? amc_timer_table_find(stopwatch->table, type, name) : NULL;
    stopwatch->since = now;
    stopwatch->excess_readings++;
}

void amc_stopwatch_end_walk(amc_stopwatch *stopwatch) {
    amc_stopwatch_pause(stopwatch);
    for (amc_timer *timer = stopwatch->first_pending; timer; timer = timer->next_pending) {
        amc_histogram_add(&timer->histogram, timer->elapsed);
        timer->elapsed = 0;
        timer->is_pending = false;
    }
    stopwatch->first_pending = NULL;
    stopwatch->excess_readings -= stopwatch->excess_readings < READINGS_PER_WALK
                                      ? stopwatch->excess_readings
                                      : READINGS_PER_WALK;
    stopwatch->skips_walk = stopwatch->excess_readings > 0;
}
