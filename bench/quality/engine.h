/* The engines that can run a plan. */
#ifndef AMC_QUALITY_ENGINE_H
#define AMC_QUALITY_ENGINE_H

#include "plan.h"

/* These settings trade speed for quality under Chipmunk's method, and Box2D ignores them. Zero
 * means the default, which is what the PhysicsManager uses. */
typedef struct quality_settings {
    /* The solver makes this many iterations in a step. The default is 10. */
    int iterations;
    /* Each step of the scene is made of this many whole steps. The default is 1. */
    int repeats;
    /* Shapes may overlap by this much before they are pushed apart. The default is 0.01. */
    double slop;
    /* A sixtieth of a second removes these shares of an overlap and of a joint's error. The default
     * for each is 0.1. */
    double contact_bias, joint_bias;
} quality_settings;

typedef struct quality_engine {
    /* Makes a world that holds the plan's first batch. The plan must outlive the world. Returns
     * null when out of memory. */
    void *(*create)(const quality_plan *plan, quality_settings settings);
    void (*add)(void *world, const quality_batch *batch);
    void (*remove)(void *world, const quality_batch *batch);
    /* Advances the world by 1 / QUALITY_HZ seconds. */
    void (*step)(void *world);
    /* Returns the pose of a body, which must be in the world. */
    quality_pose (*pose)(const void *world, size_t body);
    void (*destroy)(void *world);
} quality_engine;

/* These engines step a cpSpace with cpSpaceStep, and with the tuned step. */
extern const quality_engine quality_stock_engine, quality_tuned_engine;

/* Returns null if Box2D was not found when this was built. */
const quality_engine *quality_box2d_engine(void);

/* Returns the same settings with each zero replaced by its default. */
quality_settings quality_settings_in_full(quality_settings settings);

#endif
