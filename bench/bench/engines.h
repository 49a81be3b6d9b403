/* The steps that are compared, each with a world of its own built from the same scene. */
#ifndef AMC_BENCH_ENGINES_H
#define AMC_BENCH_ENGINES_H

#include "scenes/scene.h"

typedef struct bench_engine {
    const char *name;
    size_t most_bodies;
    /* Builds a world from the scene, which must outlive it. Returns null when out of memory. */
    void *(*build)(const amc_scene *scene);
    /* Replaces the bodies that the scene replaces in this tick, if any. It is not timed, since a
     * bare cpSpace can only remove bodies one at a time, at far more than amc's cost. */
    void (*churn)(void *world, uint64_t tick);
    void (*step)(void *world);
    void (*destroy)(void *world);
    /* These are null without snapshots. The first replaces the world's one snapshot, and returns
     * zero if it fails. The first call returns the snapshot's bytes. */
    size_t (*take)(void *world);
    bool (*restore)(void *world);
} bench_engine;

extern const bench_engine bench_stock_engine, bench_tuned_engine, bench_substeps_engine;

/* Returns null if Box2D was not found when amc-bench was built. */
const bench_engine *bench_box2d_engine(void);

#endif
