/* A scene built as a raw cpSpace, with no runtime around it. */
#ifndef AMC_SCENES_SCENE_SPACE_H
#define AMC_SCENES_SCENE_SPACE_H

#include "scene.h"

#include <chipmunk/chipmunk.h>

typedef struct amc_scene_space {
    const amc_scene *scene; /* borrowed */
    cpSpace *space;
    cpBody **bodies; /* in the scene's order, as are the shapes and the joints */
    cpShape **shapes;
    cpConstraint **joints;
    cpShape *wall_shapes[AMC_SCENE_SIDES], *drum_shapes[AMC_SCENE_SIDES];
    cpBody *drum;
} amc_scene_space;

/* False when out of memory. */
bool amc_scene_space_init(amc_scene_space *world, const amc_scene *scene);

/* Frees the space and all that the scene put into it. Free its stepper first. */
void amc_scene_space_destroy(amc_scene_space *world);

/* Applies the scene's churn for one tick. */
void amc_scene_space_churn(amc_scene_space *world, uint64_t tick);

#endif
