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
    /* Seconds on the chosen clock that are left out of the figures. The usual is the first tenth of
     * the run, and at most a second. */
    double warm_up;
    /* Its settings must end the run. Its `initialize`, `cleanup` and `user` are the trial's. */
    amc_app_desc app;
    /* Ends the run at the first tick dropped after the warm-up. */
    bool until_a_drop;
    /* Optional: the last part of `initialize`. */
    void (*dress)(const amc_scene *scene);
    /* Optional: shown with the progress, if stderr is a terminal. */
    const char *label;
} amc_trial;

enum { AMC_OUTCOME_MEASURES = AMC_MEASURE_INPUT_DELAY + 1, AMC_CURVE_POINTS = 61 };

/* The measures that are followed through time, and kept as whole distributions. */
typedef enum amc_track { AMC_TRACK_TICK, AMC_TRACK_LATE, AMC_TRACK_FRAME, AMC_TRACKS } amc_track;

/* A curve runs from the smallest sample to p99.9, in equal steps of its number of nines. */
double amc_curve_nines(size_t point);

typedef struct amc_outcome {
    amc_scene_kind scene;
    size_t bodies;
    amc_settings settings;
    /* By a signal. */
    bool interrupted;

    /* Seconds on the wall clock. Everything below but the histories leaves the warm-up out. */
    double warm_up, seconds;
    /* Of all the threads. */
    double cpu_seconds;
    uint64_t dropped_ticks;
    amc_timing measures[AMC_OUTCOME_MEASURES];

    double curves[AMC_TRACKS][AMC_CURVE_POINTS];
    amc_history histories[AMC_TRACKS];
} amc_outcome;

/* False, with the error logged, if it could not run or write its files. */
bool amc_trial_run(const amc_trial *trial, amc_outcome *outcome);

#endif
