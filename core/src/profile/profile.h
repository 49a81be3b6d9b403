/* The profile times an Application's two loops, and what passes between them. None of it is
 * state. */
#ifndef AMC_PROFILE_PROFILE_H
#define AMC_PROFILE_PROFILE_H

#include "profile/timeline.h"

#include <amc/internal/simulation.h>

/* The probe follows one frame's input at a time to the picture that shows it, whether or not a key
 * was pressed. */
typedef struct amc_input_probe {
    /* The main thread sets `commit` to the one that carries the input. The cycle that applies that
     * commit sets `tick`, and then zeroes `commit`. */
    _Atomic uint64_t commit;
    uint64_t tick;
    /* These two belong to the main thread. */
    amc_time read_at;
    bool under_way;
} amc_input_probe;

/* This sums up the steps' counts. */
typedef struct amc_count_summary {
    uint64_t steps;
    amc_step_counts total, max;
} amc_count_summary;

typedef struct amc_profile {
    /* These three belong to the physics thread. */
    amc_timeline ticks;
    amc_count_summary counts;
    amc_time last_tick_ended_at;

    /* There is one for each measure. This is null if nothing is timed. */
    amc_series *series;
    amc_input_probe probe;

    /* The rest belongs to the main thread. */
    amc_timeline frames;
    amc_trace *trace;
    /* In the trace, the arrows of the cycles up to this one have reached a frame. */
    uint64_t cycles_traced;
    /* The figures have been forgotten so many times. */
    uint64_t clears;
    bool overlay_shown;
    /* This is as for amc_profile_place. */
    amc_vec2 overlay_anchor;
} amc_profile;

/* These two log an error and return false if the trace cannot be written. `profile` must be zeroed,
 * and the trace's times are counted from `origin`. The timelines get attributions if the settings
 * ask for a report or a trace, or if `is_watched` is set. Otherwise `batch` turns them off. */
bool amc_profile_open(amc_profile *profile, const amc_time_source *time,
                      const amc_settings *settings, const char *program, amc_time origin,
                      bool is_watched);
bool amc_profile_close(amc_profile *profile);

/* Returns a measure's series, which is empty if nothing is timed. */
const amc_series *amc_profile_series(const amc_profile *profile, amc_measure measure);

/* Frees the profile's memory, whether or not it was opened. */
void amc_profile_free(amc_profile *profile);

/* Forgets both loops' figures. The main thread calls this. */
void amc_profile_clear(amc_profile *profile, bool keeps_worst);

/* The physics thread calls these three, and enters the phases between them on `ticks`. The second
 * comes just before the cycle is published. Only a cycle that `has_deadline` can be late, and
 * one that `is_threaded` waits for nothing but a core. */
void amc_profile_begin_tick(amc_profile *profile);
void amc_profile_handoff(amc_profile *profile, const amc_progress *progress);
void amc_profile_end_tick(amc_profile *profile, const amc_progress *progress, bool has_deadline,
                          bool is_threaded);

/* The profiler needs to know this of a frame that has ended. */
typedef struct amc_frame_outcome {
    uint64_t number;
    const amc_progress *seen;
    double drawn_tick;
    bool is_headless, is_halted;
} amc_frame_outcome;

/* The main thread calls these three, and enters the phases between them on `frames`. `commit` is
 * the one that will carry the frame's input, or zero if there are no ticks. */
void amc_profile_begin_frame(amc_profile *profile, amc_time now, uint64_t commit);
void amc_profile_synced(amc_profile *profile, uint64_t cycle);
void amc_profile_end_frame(amc_profile *profile, const amc_frame_outcome *frame);

#endif
