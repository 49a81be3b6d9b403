/* A timeline times one loop, whose *turns* are frames or ticks. It belongs to the thread that runs
 * the loop; the main thread may read the series and the timers of either loop. */
#ifndef AMC_PROFILE_TIMELINE_H
#define AMC_PROFILE_TIMELINE_H

#include "profile/attribution.h"
#include "profile/load.h"
#include "profile/stopwatch.h"

typedef struct amc_series {
    amc_histogram histogram;
    /* `samples` counts the samples since the Application opened, and `recent` is a ring of the last
     * ones, in seconds. Its spare room keeps the writer clear of a reader that is copying the
     * oldest. */
    _Atomic uint64_t samples;
    _Atomic float recent[AMC_MAX_RECENT_SAMPLES + 64];
} amc_series;

/* This is amc_profile_samples for one series. */
size_t amc_series_read(const amc_series *series, uint64_t *next, double *seconds, size_t capacity);

typedef struct amc_open_zone {
    amc_timer *timer;
    /* The zones that have ended inside it took `inner_time`. */
    amc_time began_at, inner_time;
} amc_open_zone;

struct amc_timeline {
    const amc_time_source *time;
    /* These are both loops' series, of which the timeline writes only its own. Without them it is
     * *off*: it reads no clock, stays between turns, and only checks that zones are balanced. */
    amc_series *series;
    /* This is the measure of a whole turn: AMC_MEASURE_TICK or AMC_MEASURE_FRAME. */
    amc_measure whole;
    /* This is null without --trace. */
    amc_trace_track *track;
    /* This is null unless something will read it. With one, `controls` is not used. */
    amc_attribution *attribution;
    /* The main thread sets this flag. The loop clears it, along with its figures. */
    atomic_bool reset_wanted;
    /* The main thread sets this with that flag, to have the worst turns outlast the reset. */
    atomic_bool reset_keeps_worst;
    /* Once the main thread has set this, the stopwatches skip no walk. */
    atomic_bool times_every_walk;
    amc_load load;

    /* `phase` is running, and is `whole` between turns. `part` is the running part of the step,
     * and otherwise equals `phase`. `phases_run` has a bit for each phase or part that has run in
     * this turn. */
    amc_measure phase, part;
    uint32_t phases_run;
    amc_time turn_began_at, phase_began_at, part_began_at, spent[AMC_MEASURES];

    amc_timer_table timers;
    amc_stopwatch managers, controls;
    amc_open_zone zones[AMC_MAX_ZONE_DEPTH];
    /* These count the open zones, and those of them that began before this turn. */
    size_t depth, outer_depth;
};

void amc_timeline_init(amc_timeline *timeline, amc_measure whole, amc_series *series,
                       const amc_time_source *time);

static inline bool amc_timeline_is_off(const amc_timeline *timeline) {
    return !timeline->series;
}

/* Returns the time, or zero if the timeline is off. */
static inline amc_time amc_timeline_now(const amc_timeline *timeline) {
    return amc_timeline_is_off(timeline) ? 0 : amc_now(timeline->time);
}

/* Returns whether the timeline has no use for a turn's beginning or end. */
static inline bool amc_timeline_is_idle(const amc_timeline *timeline) {
    return amc_timeline_is_off(timeline) && !timeline->depth;
}

/* Starts a turn, in its first phase. */
void amc_timeline_begin(amc_timeline *timeline, amc_measure phase, amc_time now);

void amc_timeline_change_phase(amc_timeline *timeline, amc_measure phase);

/* Ends the running phase and starts another. Does nothing between turns. */
static inline void amc_timeline_enter(amc_timeline *timeline, amc_measure phase) {
    if (timeline->phase != timeline->whole) amc_timeline_change_phase(timeline, phase);
}

/* Ends the turn, and returns the time. Unless `counts` is set, the turn is traced but gives no
 * samples. */
amc_time amc_timeline_end(amc_timeline *timeline, uint64_t number, bool counts);

/* Counts the time that follows towards a hook. The timeline must have an attribution. Does nothing
 * between turns. */
static inline void amc_timeline_run_hook(amc_timeline *timeline, amc_site site) {
    if (timeline->phase != timeline->whole) amc_attribution_run(timeline->attribution, site);
}

static inline void amc_timeline_leave_hook(amc_timeline *timeline) {
    if (timeline->attribution) {
        amc_timeline_run_hook(timeline, (amc_site){0});
    } else {
        amc_stopwatch_pause(&timeline->controls);
    }
}

/* Does the work of the load, if there is any, as if in that hook. The turn stands for `dt`
 * seconds. A timeline with a load must have an attribution. */
void amc_timeline_work_off_load(amc_timeline *timeline, amc_hook hook, double dt);

static inline void amc_timeline_run_load(amc_timeline *timeline, amc_hook hook, double dt) {
    if (timeline->attribution) amc_timeline_work_off_load(timeline, hook, dt);
}

void amc_timeline_note(amc_timeline *timeline, amc_measure measure, amc_time duration);
void amc_timeline_clear(amc_timeline *timeline);

/* Ends the innermost zone. */
void amc_timeline_end_zone(amc_timeline *timeline, amc_time now);

#endif
