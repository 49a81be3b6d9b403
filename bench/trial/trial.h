/* A trial: one Application that runs a scene under a load, and what it measured. */
#ifndef AMC_TRIAL_TRIAL_H
#define AMC_TRIAL_TRIAL_H

#include "scenes/scene.h"

#include <amc/app.h>
#include <amc/profile.h>

typedef struct amc_trial {
    amc_scene_kind scene;
    size_t bodies;
    /* Each tick and each frame does this many milliseconds of busy work, in CPU time. */
    struct {
        double tick_ms, frame_ms;
    } load;
    /* This many seconds on the chosen clock are left out of the figures. */
    double warm_up;
    /* The app's settings must end the run. The trial replaces its hooks with its own. */
    amc_app_desc app;
    /* If this is set, it is called as the last part of `initialize`. */
    void (*dress)(const amc_scene *scene);
} amc_trial;

/* All of it leaves the warm-up out. */
typedef struct amc_outcome {
    /* This is set if a signal ended the run. */
    bool interrupted;
    /* These are the wall time, and the CPU time of all the threads together. */
    double seconds, cpu_seconds;
    uint64_t dropped_ticks;
    amc_timing measures[AMC_MEASURE_INPUT_DELAY + 1];
} amc_outcome;

/* Runs the trial. Logs an error and returns false if it could not run. */
bool amc_trial_run(const amc_trial *trial, amc_outcome *outcome);

#endif
