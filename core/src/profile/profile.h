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

typedef struct amc_profile {
    amc_timeline ticks;
    amc_series series[AMC_MEASURES];
    amc_input_probe probe;

    /* The rest belongs to the main thread. */
    amc_timeline frames;
    amc_trace *trace;
    /* In the trace, the arrows of the cycles up to this one have reached a frame. */
    uint64_t cycles_traced;
    bool overlay_shown;
} amc_profile;

/* These two log an error and return false if the trace cannot be written. `profile` must be zeroed,
 * and the trace's times are counted from `origin`. */
bool amc_profile_open(amc_profile *profile, const amc_time_source *time,
                      const amc_settings *settings, const char *program, amc_time origin);
bool amc_profile_close(amc_profile *profile);

/* The physics thread calls these three, and enters the phases between them on `ticks`. The second
 * comes just before the cycle is published. Only a cycle that `has_deadline` can be late. */
void amc_profile_begin_tick(amc_profile *profile);
void amc_profile_handoff(amc_profile *profile, const amc_progress *progress);
void amc_profile_end_tick(amc_profile *profile, const amc_progress *progress, bool has_deadline);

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
void amc_profile_synced(amc_profile *profile, const amc_progress *seen);
void amc_profile_end_frame(amc_profile *profile, const amc_frame_outcome *frame);

#endif
