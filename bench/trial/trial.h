/* A trial: one Application that runs a scene under a load, and what it measured. */
#ifndef AMC_TRIAL_TRIAL_H
#define AMC_TRIAL_TRIAL_H

#include "history.h"
#include "load.h"
#include "scenes/scene.h"

#include <amc/app.h>

#define AMC_USUAL_WARM_UP (-1.0)

typedef struct amc_trial {
    amc_scene_kind scene;
    size_t bodies;
    amc_load load;
    /* This many seconds on the chosen clock are left out of the figures. AMC_USUAL_WARM_UP leaves
     * out the first tenth of the run, and at most a second. */
    double warm_up;
    /* The app's settings must end the run. The trial replaces its `initialize`, `cleanup` and
     * `user` with its own. */
    amc_app_desc app;
    /* Ends the run at the first tick dropped after the warm-up. */
    bool until_a_drop;
    /* If this is set, it is called as the last part of `initialize`. */
    void (*dress)(const amc_scene *scene);
    /* If this is set and stderr is a terminal, the progress is shown there under this label. */
    const char *label;
} amc_trial;

enum { AMC_OUTCOME_MEASURES = AMC_MEASURE_INPUT_DELAY + 1, AMC_CURVE_POINTS = 61 };

/* These measures are followed through time, and kept as whole distributions. */
typedef enum amc_track { AMC_TRACK_TICK, AMC_TRACK_LATE, AMC_TRACK_FRAME, AMC_TRACKS } amc_track;

/* Returns the percentile of a curve's point as a number of nines. A curve runs in equal steps from
 * 0, the smallest sample, to 3, which is p99.9. */
double amc_curve_nines(size_t point);

typedef struct amc_outcome {
    amc_scene_kind scene;
    size_t bodies;
    amc_settings settings;
    /* This is set if a signal ended the run. */
    bool interrupted;

    /* These are seconds on the wall clock. Everything after `warm_up`, except the histories, leaves
     * the warm-up out. */
    double warm_up, seconds;
    /* This is the CPU time of all the threads together. */
    double cpu_seconds;
    uint64_t dropped_ticks;
    amc_timing measures[AMC_OUTCOME_MEASURES];

    double curves[AMC_TRACKS][AMC_CURVE_POINTS];
    amc_history histories[AMC_TRACKS];
} amc_outcome;

/* Runs the trial. Logs an error and returns false if it could not run, or write its files. */
bool amc_trial_run(const amc_trial *trial, amc_outcome *outcome);

#endif
