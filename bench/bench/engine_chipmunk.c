/* A scene in a cpSpace, under cpSpaceStep or either of the stepper's methods. */
#include "engines.h"
#include "scenes/scene_space.h"

#include <amc/stepper.h>

#include <stdlib.h>

typedef struct chipmunk_world {
    amc_scene_space scene;
    amc_stepper *stepper;
} chipmunk_world;

static void destroy(void *built) {
    chipmunk_world *world = built;
    amc_stepper_free(world->stepper);
    amc_scene_space_destroy(&world->scene);
    free(world);
}

static void *build_stock(const amc_scene *scene) {
    chipmunk_world *world = calloc(1, sizeof *world);
    if (world && amc_scene_space_init(&world->scene, scene)) return world;
    free(world);
    return NULL;
}

static void *build_tuned(const amc_scene *scene) {
    chipmunk_world *world = build_stock(scene);
    if (!world) return NULL;
    world->stepper = amc_stepper_new(world->scene.space);
    if (world->stepper) return world;
    destroy(world);
    return NULL;
}

static void *build_substeps(const amc_scene *scene) {
    chipmunk_world *world = build_tuned(scene);
    if (world) amc_stepper_set_substeps(world->stepper, 4);
    return world;
}

static void churn(void *built, uint64_t tick) {
    amc_scene_space_churn(&((chipmunk_world *)built)->scene, tick);
}

static void step(void *built) {
    chipmunk_world *world = built;
    if (world->stepper)
        amc_stepper_step(world->stepper, 1.0 / AMC_SCENE_HZ);
    else
        cpSpaceStep(world->scene.space, 1.0 / AMC_SCENE_HZ);
}

const bench_engine bench_stock_engine = {"stock", AMC_SCENE_MAX_BODIES, build_stock, churn, step,
                                         destroy};
const bench_engine bench_tuned_engine = {"tuned", AMC_SCENE_MAX_BODIES, build_tuned, churn, step,
                                         destroy};
const bench_engine bench_substeps_engine = {
    "substeps", AMC_SCENE_MAX_BODIES, build_substeps, churn, step, destroy};
