/* Runs one scene on several engines at once. */
#ifndef AMC_QUALITY_RUN_H
#define AMC_QUALITY_RUN_H

#include "engine.h"
#include "scenes.h"

typedef struct quality_entrant {
    const quality_engine *engine;
    quality_settings settings;

    /* The run fills in the rest. */

    /* The thread's CPU time for a step, with its additions but no removals, averaged over the run.
     */
    double seconds_per_step;
    quality_score score;
    /* Zero, or the step by which a joint had come so far apart that the engine was stopped. */
    int blew_up_at;
} quality_entrant;

/* The entrants take turns of ten steps, so that a change in the machine's speed reaches them all.
 * Quality is sampled after each turn, and is not timed. False when out of memory. */
bool quality_run(const quality_scene *scene, quality_entrant *entrants, size_t count);

#endif
