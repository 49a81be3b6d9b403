/* The steps that are compared, each with a world of its own built from the same scene. */
#ifndef AMC_BENCH_ENGINES_H
#define AMC_BENCH_ENGINES_H

#include "scenes/scene.h"

typedef struct bench_engine {
    const char *name;
    size_t most_bodies;
    /* Null when out of memory. The scene outlives the world. */
    void *(*build)(const amc_scene *scene);
    /* The scene's churn, if it has any, and then one step. */
    void (*tick)(void *world, uint64_t tick);
    void (*destroy)(void *world);
} bench_engine;

extern const bench_engine bench_stock_engine, bench_tuned_engine;

/* Null where Box2D was not found. */
const bench_engine *bench_box2d_engine(void);

#endif
