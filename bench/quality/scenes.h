/* Seven scenes that are hard on a solver, after those by which Box2D 3 measures itself. */
#ifndef AMC_QUALITY_SCENES_H
#define AMC_QUALITY_SCENES_H

#include "measures.h"
#include "plan.h"

enum { QUALITY_SCENE_COUNT = 7 };

typedef struct quality_scene {
    const char *name;
    int steps;
    /* These bits choose the measures that say most about the scene: 1 << QUALITY_JOINT_GAP, and so
     * on. */
    unsigned measures;
    void (*lay_out)(quality_plan *plan, int steps);
} quality_scene;

extern const quality_scene quality_scenes[QUALITY_SCENE_COUNT];

/* Lays out the scene's plan. Returns false when out of memory. Destroy the plan in either case. */
bool quality_plan_init(quality_plan *plan, const quality_scene *scene);

#endif
