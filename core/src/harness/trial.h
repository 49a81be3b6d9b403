/* A trial is a run that amc-profile measures. It leaves a warm-up out of the profile, and gathers
 * what the tool's plots need beyond the report. It belongs to the main thread. */
#ifndef AMC_HARNESS_TRIAL_H
#define AMC_HARNESS_TRIAL_H

#include "harness/history.h"
#include "profile/profile.h"

#include <jansson.h>

/* A trial follows the ticks, their lateness and the frames through time. */
enum { AMC_TRIAL_TRACKS = 3 };

typedef struct amc_trial {
    /* The warm-up lasts this many seconds on the run's clock. If it is negative, it lasts for the
     * first tenth of the run, and at most a second. */
    double warm_up;
    bool is_warm;
    /* These are as they were when the figures were last forgotten, by the trial or the program. */
    double warm_after;
    uint64_t clears, frames_before, ticks_before, dropped_before;

    double elapsed;
    amc_history histories[AMC_TRIAL_TRACKS];
} amc_trial;

/* This says how far a run has come. */
typedef struct amc_trial_progress {
    /* These are seconds since the first frame, on the wall clock and on the run's own. */
    double elapsed, seconds;
    /* This is the part of the run that is done, or zero if its length is not known. */
    double fraction;
    uint64_t frames;
    /* This is null in a program without ticks. */
    const amc_progress *seen;
} amc_trial_progress;

/* Takes the orders for the warm-up and the load, before the first tick. */
void amc_trial_begin(amc_trial *trial, amc_profile *profile);

/* This is called between frames, so that none of it is timed. */
void amc_trial_observe(amc_trial *trial, amc_profile *profile, amc_trial_progress progress);

/* Returns what docs/internals/harness.md lists as `trial`, or null when out of memory. */
json_t *amc_trial_summarize(const amc_trial *trial, const amc_profile *profile);

#endif
