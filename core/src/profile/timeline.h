/* A timeline times one loop, whose *turns* are frames or ticks. It belongs to the thread that runs
 * the loop; the main thread may read the series and the timers of either loop. */
#ifndef AMC_PROFILE_TIMELINE_H
#define AMC_PROFILE_TIMELINE_H

#include "profile/timer_table.h"
#include "profile/trace.h"

enum { AMC_MEASURES = AMC_MEASURE_INPUT_DELAY + 1 };

/* These are the report's keys, without their unit. */
extern const char *const amc_measure_names[AMC_MEASURES];

static inline bool amc_measure_is_of_ticks(amc_measure measure) {
    return measure < AMC_MEASURE_FRAME;
}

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
    amc_time began_at;
} amc_open_zone;

typedef struct amc_timeline {
    const amc_time_source *time;
    /* These are both loops' series, of which the timeline writes only its own. */
    amc_series *series;
    /* This is the measure of a whole turn: AMC_MEASURE_TICK or AMC_MEASURE_FRAME. */
    amc_measure whole;
    /* This is null without --trace. */
    amc_trace_track *track;
    /* The main thread sets this flag. The loop clears it, along with its figures. */
    atomic_bool reset_wanted;

    /* `phase` is running, and is `whole` between turns. `phases_run` has a bit for each phase that
     * has run in this turn. */
    amc_measure phase;
    uint32_t phases_run;
    amc_time turn_began_at, phase_began_at, spent[AMC_MEASURES];

    amc_timer_table timers;
    amc_stopwatch managers, controls;
    amc_open_zone zones[AMC_MAX_ZONE_DEPTH];
    /* These count the open zones, and those of them that began before this turn. */
    size_t depth, outer_depth;
} amc_timeline;

void amc_timeline_init(amc_timeline *timeline, amc_measure whole, amc_series *series,
                       const amc_time_source *time);

/* Starts a turn, in its first phase. */
void amc_timeline_begin(amc_timeline *timeline, amc_measure phase, amc_time now);

/* Ends the running phase and starts another. Does nothing between turns. */
void amc_timeline_enter(amc_timeline *timeline, amc_measure phase);

/* Ends the turn, and returns the time. Unless `counts` is set, the turn is traced but gives no
 * samples. */
amc_time amc_timeline_end(amc_timeline *timeline, uint64_t number, bool counts);

void amc_timeline_note(amc_timeline *timeline, amc_measure measure, amc_time duration);
void amc_timeline_clear(amc_timeline *timeline);

/* Ends the innermost zone. */
void amc_timeline_end_zone(amc_timeline *timeline, amc_time now);

#endif
