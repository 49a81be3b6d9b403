#include "profile/timeline.h"

#include <amc/internal/assertion.h>
#include <amc/internal/error.h>

void amc_timeline_init(amc_timeline *timeline, amc_measure whole, amc_series *series,
                       const amc_time_source *time) {
    timeline->time = time;
    timeline->series = series;
    timeline->whole = timeline->phase = timeline->part = whole;
    timeline->managers = timeline->controls =
        (amc_stopwatch){&timeline->timers, time, .skips_walk = amc_timeline_is_off(timeline)};
}

void amc_timeline_note(amc_timeline *timeline, amc_measure measure, amc_time duration) {
    amc_series *series = &timeline->series[measure];
    amc_histogram_add(&series->histogram, duration);
    uint64_t samples = atomic_load_explicit(&series->samples, memory_order_relaxed);
    atomic_store_explicit(&series->recent[samples % AMC_COUNT_OF(series->recent)],
                          (float)amc_time_to_seconds(duration), memory_order_relaxed);
    atomic_store_explicit(&series->samples, samples + 1, memory_order_release);
}

size_t amc_series_read(const amc_series *series, uint64_t *next, double *seconds, size_t capacity) {
    uint64_t end = atomic_load_explicit(&series->samples, memory_order_acquire);
    size_t count = capacity < AMC_MAX_RECENT_SAMPLES ? capacity : AMC_MAX_RECENT_SAMPLES;
    uint64_t waiting = *next < end ? end - *next : 0;
    if (waiting < count) count = (size_t)waiting;
    for (size_t i = 0; i < count; i++) {
        size_t place = (end - count + i) % AMC_COUNT_OF(series->recent);
        seconds[i] = (double)atomic_load_explicit(&series->recent[place], memory_order_relaxed);
    }
    *next = end;
    return count;
}

void amc_timeline_clear(amc_timeline *timeline) {
    for (amc_measure measure = 0; (int)measure < AMC_MEASURES; measure++) {
        if (amc_measure_is_of_ticks(measure) == amc_measure_is_of_ticks(timeline->whole))
            amc_histogram_clear(&timeline->series[measure].histogram);
    }
    for (amc_timer *timer = amc_timer_at(&timeline->timers.first); timer;
         timer = amc_timer_at(&timer->next)) {
        amc_histogram_clear(&timer->histogram);
    }
    bool keeps_worst =
        atomic_exchange_explicit(&timeline->reset_keeps_worst, false, memory_order_relaxed);
    if (timeline->attribution) {
        amc_histogram_clear(&timeline->attribution->cpu);
        amc_histogram_clear(&timeline->attribution->time_blocked);
        if (!keeps_worst) timeline->attribution->worst.count = 0;
    }
    atomic_store_explicit(&timeline->reset_wanted, false, memory_order_release);
}

static void add_time(amc_timeline *timeline, amc_measure phase, amc_time began_at, amc_time now) {
    timeline->spent[phase] += now - began_at;
    timeline->phases_run |= 1U << phase;
    if (timeline->track) {
        amc_trace_add(timeline->track,
                      (amc_span){AMC_SPAN_PHASE, amc_measure_names[phase], began_at, now});
    }
}

static void change_part(amc_timeline *timeline, amc_measure part, amc_time now) {
    if (timeline->attribution) amc_attribution_enter(timeline->attribution, part, now);
    if (timeline->part != timeline->phase)
        add_time(timeline, timeline->part, timeline->part_began_at, now);
    timeline->part = part;
    timeline->part_began_at = now;
}

static void change_phase(amc_timeline *timeline, amc_measure phase, amc_time now) {
    change_part(timeline, phase, now);
    add_time(timeline, timeline->phase, timeline->phase_began_at, now);
    timeline->phase = phase;
    timeline->phase_began_at = now;
}

void amc_timeline_begin(amc_timeline *timeline, amc_measure phase, amc_time now) {
    timeline->outer_depth = timeline->depth;
    if (amc_timeline_is_off(timeline)) return;
    if (atomic_load_explicit(&timeline->reset_wanted, memory_order_acquire))
        amc_timeline_clear(timeline);
    AMC_ASSERT(timeline->phase == timeline->whole);
    timeline->turn_began_at = now;
    bool may_skip = !atomic_load_explicit(&timeline->times_every_walk, memory_order_relaxed);
    amc_stopwatch_plan_walk(&timeline->managers, may_skip);
    amc_stopwatch_plan_walk(&timeline->controls, may_skip);
    if (timeline->attribution) amc_attribution_begin(timeline->attribution, phase, now);

    timeline->phase = timeline->part = phase;
    /* The clock is read again, because a trace viewer is sure to nest two spans only if the outer
     * one starts first. */
    timeline->phase_began_at = amc_now(timeline->time);
}

void amc_timeline_change_phase(amc_timeline *timeline, amc_measure phase) {
    if (timeline->phase != phase) change_phase(timeline, phase, amc_now(timeline->time));
}

void amc_timeline_enter_part(amc_timeline *timeline, amc_measure part) {
    if (timeline && timeline->phase == AMC_MEASURE_STEP && timeline->part != part)
        change_part(timeline, part, amc_now(timeline->time));
}

void amc_timeline_work_off_load(amc_timeline *timeline, amc_hook hook, double dt) {
    if (amc_load_is_empty(&timeline->load)) return;
    amc_timeline_run_hook(timeline, (amc_site){AMC_SUBJECT_LOAD, hook, "load"});
    amc_load_run(&timeline->load, dt);
    amc_timeline_leave_hook(timeline);
}

void amc_timeline_end_zone(amc_timeline *timeline, amc_time now) {
    AMC_ASSERT(timeline->depth > 0);
    amc_open_zone zone = timeline->zones[--timeline->depth];
    amc_time duration = now - zone.began_at;
    if (timeline->depth) timeline->zones[timeline->depth - 1].inner_time += duration;
    if (!zone.timer) return;
    amc_histogram_add(&zone.timer->histogram, duration);
    if (timeline->attribution && timeline->phase != timeline->whole)
        amc_attribution_add_zone(timeline->attribution, zone.timer, duration - zone.inner_time);
    if (timeline->track) {
        amc_trace_add(timeline->track,
                      (amc_span){AMC_SPAN_ZONE, zone.timer->name, zone.began_at, now});
    }
}

static void end_forgotten_zones(amc_timeline *timeline, amc_time now) {
    while (timeline->depth > timeline->outer_depth) {
        const amc_timer *timer = timeline->zones[timeline->depth - 1].timer;
        amc_log_refusal("amc_zone_begin", "zone \"%s\" outlasted its %s; call amc_zone_end",
                        timer ? timer->name : "?", amc_measure_names[timeline->whole]);
        amc_timeline_end_zone(timeline, now);
    }
    timeline->outer_depth = 0;
}

amc_time amc_timeline_end(amc_timeline *timeline, uint64_t number, bool counts) {
    if (amc_timeline_is_off(timeline)) {
        end_forgotten_zones(timeline, 0);
        return 0;
    }
    amc_time now = amc_now(timeline->time);
    change_phase(timeline, timeline->whole, now);
    end_forgotten_zones(timeline, now);
    amc_time wall = now - timeline->turn_began_at - timeline->spent[AMC_MEASURE_TICK_WAIT];
    amc_time cpu = timeline->attribution
                       ? amc_attribution_end(timeline->attribution, number, wall, counts)
                       : 0;

    amc_timer_table_end_turn(&timeline->timers);
    if (counts) amc_timeline_note(timeline, timeline->whole, wall);
    for (; timeline->phases_run; timeline->phases_run &= timeline->phases_run - 1) {
        amc_measure phase = (amc_measure)__builtin_ctz(timeline->phases_run);
        if (counts) amc_timeline_note(timeline, phase, timeline->spent[phase]);
        timeline->spent[phase] = 0;
    }
    if (timeline->track) {
        const char *name = counts ? amc_measure_names[timeline->whole] : "paused";
        amc_trace_add(timeline->track,
                      (amc_span){AMC_SPAN_TURN, name, timeline->turn_began_at, now, number, cpu});
    }
    return now;
}
