#include "profile/timeline.h"

#include <amc/internal/assertion.h>
#include <amc/internal/error.h>

const char *const amc_measure_names[AMC_MEASURES] = {
    [AMC_MEASURE_TICK] = "tick",
    [AMC_MEASURE_COMMANDS] = "commands",
    [AMC_MEASURE_REFRESH] = "refresh",
    [AMC_MEASURE_STEP] = "step",
    [AMC_MEASURE_COLLECT] = "collect",
    [AMC_MEASURE_PUBLISH] = "publish",
    [AMC_MEASURE_TICK_LATE] = "tick_late",
    [AMC_MEASURE_FRAME] = "frame",
    [AMC_MEASURE_INPUT] = "input",
    [AMC_MEASURE_SYNC] = "sync",
    [AMC_MEASURE_EVENTS] = "events",
    [AMC_MEASURE_UPDATE] = "update",
    [AMC_MEASURE_COMMIT] = "commit",
    [AMC_MEASURE_DRAW] = "draw",
    [AMC_MEASURE_PRESENT] = "present",
    [AMC_MEASURE_TICK_WAIT] = "tick_wait",
    [AMC_MEASURE_FRAME_INTERVAL] = "frame_interval",
    [AMC_MEASURE_STATE_AGE] = "state_age",
    [AMC_MEASURE_INPUT_DELAY] = "input_delay",
};

void amc_timeline_init(amc_timeline *timeline, amc_measure whole, amc_series *series,
                       const amc_time_source *time) {
    timeline->time = time;
    timeline->series = series;
    timeline->whole = timeline->phase = whole;
    timeline->managers = timeline->controls = (amc_stopwatch){&timeline->timers, time};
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
    atomic_store_explicit(&timeline->reset_wanted, false, memory_order_release);
}

static void begin_phase(amc_timeline *timeline, amc_measure phase, amc_time now) {
    timeline->phase = phase;
    timeline->phase_began_at = now;
}

static amc_time end_phase(amc_timeline *timeline) {
    amc_time now = timeline->time->now(timeline->time);
    timeline->spent[timeline->phase] += now - timeline->phase_began_at;
    timeline->phases_run |= 1U << timeline->phase;
    if (timeline->track) {
        amc_trace_add(timeline->track,
                      (amc_span){AMC_SPAN_PHASE, amc_measure_names[timeline->phase],
                                 timeline->phase_began_at, now});
    }
    return now;
}

void amc_timeline_begin(amc_timeline *timeline, amc_measure phase, amc_time now) {
    if (atomic_load_explicit(&timeline->reset_wanted, memory_order_relaxed))
        amc_timeline_clear(timeline);
    AMC_ASSERT(timeline->phase == timeline->whole);
    timeline->turn_began_at = now;
    timeline->outer_depth = timeline->depth;
    /* The clock is read again, because a trace viewer is sure to nest two spans only if the outer
     * one starts first. */
    begin_phase(timeline, phase, timeline->time->now(timeline->time));
}

void amc_timeline_enter(amc_timeline *timeline, amc_measure phase) {
    if (timeline->phase != timeline->whole && timeline->phase != phase)
        begin_phase(timeline, phase, end_phase(timeline));
}

void amc_timeline_end_zone(amc_timeline *timeline, amc_time now) {
    AMC_ASSERT(timeline->depth > 0);
    amc_open_zone zone = timeline->zones[--timeline->depth];
    if (!zone.timer) return;
    amc_histogram_add(&zone.timer->histogram, now - zone.began_at);
    if (timeline->track) {
        amc_trace_add(timeline->track,
                      (amc_span){AMC_SPAN_ZONE, zone.timer->name, zone.began_at, now});
    }
}

static void end_forgotten_zones(amc_timeline *timeline, amc_time now) {
    while (timeline->depth > timeline->outer_depth) {
        const amc_timer *timer = timeline->zones[timeline->depth - 1].timer;
        amc_log_refusal("amc_zone_begin", "zone \"%s\" outlasted its %s; call amc_zone_end",
                        timer ? timer->name : "", amc_measure_names[timeline->whole]);
        amc_timeline_end_zone(timeline, now);
    }
    timeline->outer_depth = 0;
}

amc_time amc_timeline_end(amc_timeline *timeline, uint64_t number, bool counts) {
    amc_time now = end_phase(timeline);
    end_forgotten_zones(timeline, now);
    if (counts) {
        amc_timeline_note(timeline, timeline->whole,
                          now - timeline->turn_began_at - timeline->spent[AMC_MEASURE_TICK_WAIT]);
    }
    for (; timeline->phases_run; timeline->phases_run &= timeline->phases_run - 1) {
        amc_measure phase = (amc_measure)__builtin_ctz(timeline->phases_run);
        if (counts) amc_timeline_note(timeline, phase, timeline->spent[phase]);
        timeline->spent[phase] = 0;
    }
    if (timeline->track) {
        const char *name = counts ? amc_measure_names[timeline->whole] : "paused";
        amc_trace_add(timeline->track,
                      (amc_span){AMC_SPAN_TURN, name, timeline->turn_began_at, now, number});
    }
    timeline->phase = timeline->whole;
    return now;
}
