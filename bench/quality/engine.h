/* The engines that can run a plan. */
#ifndef AMC_QUALITY_ENGINE_H
#define AMC_QUALITY_ENGINE_H

#include "plan.h"

typedef struct quality_engine {
    /* Makes a world that holds the plan's first batch. The plan must outlive the world. Returns
     * null when out of memory. */
    void *(*create)(const quality_plan *plan);
    void (*add)(void *world, const quality_batch *batch);
    void (*remove)(void *world, const quality_batch *batch);
    /* Advances the world by 1 / QUALITY_HZ seconds. */
    void (*step)(void *world);
    /* Returns the pose of a body, which must be in the world. */
    quality_pose (*pose)(const void *world, size_t body);
    void (*destroy)(void *world);
} quality_engine;

/* These engines step a cpSpace with cpSpaceStep, with the tuned step and with four sub-steps. All
 * their other settings are the PhysicsManager's defaults. */
extern const quality_engine quality_stock_engine, quality_tuned_engine, quality_substeps_engine;

/* Returns null if Box2D was not found when this was built. */
const quality_engine *quality_box2d_engine(void);

#endif
