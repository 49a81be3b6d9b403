/* The engines that can run a plan. */
#ifndef AMC_QUALITY_ENGINE_H
#define AMC_QUALITY_ENGINE_H

#include "plan.h"

/* What can be traded for quality under Chipmunk's method. Box2D ignores it. Zero is the default,
 * which is what the PhysicsManager uses. */
typedef struct quality_settings {
    /* Default 10. */
    int iterations;
    /* Each step of the scene is made of this many whole steps. Default 1. */
    int repeats;
    /* Default 0.01. */
    double slop;
    /* The share of an overlap, and of a joint's error, that a sixtieth of a second removes. Default
     * 0.1. */
    double contact_bias, joint_bias;
} quality_settings;

typedef struct quality_engine {
    /* Makes a world that holds the plan's first batch. The plan outlives it. Null when out of
     * memory. */
    void *(*create)(const quality_plan *plan, quality_settings settings);
    void (*add)(void *world, const quality_batch *batch);
    void (*remove)(void *world, const quality_batch *batch);
    /* Advances by 1 / QUALITY_HZ. */
    void (*step)(void *world);
    /* For a body that is in the world. */
    quality_pose (*pose)(const void *world, size_t body);
    void (*destroy)(void *world);
} quality_engine;

/* cpSpaceStep, and the tuned step. */
extern const quality_engine quality_stock_engine, quality_tuned_engine;

/* Null where Box2D was not found. */
const quality_engine *quality_box2d_engine(void);

/* The same settings with the defaults written out. */
quality_settings quality_settings_in_full(quality_settings settings);

#endif
