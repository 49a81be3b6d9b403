/* Runs one scene on several engines at once. */
#ifndef AMC_QUALITY_RUN_H
#define AMC_QUALITY_RUN_H

#include "engine.h"
#include "scenes.h"

typedef struct quality_entrant {
    const quality_engine *engine;

    /* quality_run fills in the fields below. */

    /* This is the thread's mean CPU time for a step. It includes additions, but not removals. */
    double seconds_per_step;
    quality_score score;
    /* This is the step by which a joint had come so far apart that the engine was stopped. It is
     * zero if that never happened. */
    int blew_up_at;
} quality_entrant;

/* The entrants take turns of ten steps, so that a change in the machine's speed reaches them all.
 * Quality is sampled after each turn, and is not timed. Returns false when out of memory. */
bool quality_run(const quality_scene *scene, quality_entrant *entrants, size_t count);

#endif
