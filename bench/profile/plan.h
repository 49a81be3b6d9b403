/* A plan says how to run the program once. Each run is a process of its own, even that of a scene.
 */
#ifndef AMC_PROFILE_PLAN_H
#define AMC_PROFILE_PLAN_H

#include "launch/launcher.h"
#include "outcome.h"

enum { STATUS_OK, STATUS_FAILED, STATUS_BAD_OPTION };

enum { MAX_CPU_HOGS = 256 };

/* This leaves out the first tenth of the run, and at most a second. */
#define USUAL_WARM_UP (-1.0)

/* Work is in milliseconds of CPU time, so it takes longer when the thread has to share its core. */
typedef struct load {
    double tick_ms, frame_ms;
    /* A spike adds this much more work, once in every `spike_period` seconds. */
    double tick_spike_ms, frame_spike_ms, spike_period;
    int cpu_hogs;
} load;

typedef struct plan {
    /* This is the scene's name, or the program's. */
    const char *name;
    bool is_scene;
    /* Unless this is null, the program's own option of this name is set to `size`. */
    const char *varied;
    size_t size;

    /* These settings override the program's, where they are not as in unchosen_settings. An empty
     * path stands for no file. */
    amc_settings settings;
    load load;
    /* This many seconds on the chosen clock are left out of the figures. */
    double warm_up;
    /* The run ends at the first tick that is dropped after the warm-up. */
    bool until_a_drop;
} plan;

/* The functions that return an int give the tool's exit status, and log why if it is not 0. */

int plan_run(const plan *self, launcher *program, outcome *result);

/* The varied option can be set to these sizes. */
typedef struct size_range {
    size_t least, most;
    /* The option has this value unless it is varied. `is_given` says that the command line set it.
     */
    size_t usual;
    bool is_given;
} size_range;

/* Asks the program about the varied option. */
int plan_find_range(const plan *self, launcher *program, size_range *range);

#endif
