/* A scene built as a raw cpSpace, with no runtime around it. */
#ifndef AMC_SCENES_SCENE_SPACE_H
#define AMC_SCENES_SCENE_SPACE_H

#include "scene.h"

#include <chipmunk/chipmunk.h>

typedef struct amc_scene_space {
    const amc_scene *scene; /* The scene must outlive the space. */
    cpSpace *space;
    cpBody **bodies; /* The bodies, shapes and joints are in the scene's order. */
    cpShape **shapes;
    cpConstraint **joints;
    cpShape *wall_shapes[AMC_SCENE_SIDES], *drum_shapes[AMC_SCENE_SIDES];
    cpBody *drum;
} amc_scene_space;

/* Builds the scene in a new space. Returns false when out of memory. */
bool amc_scene_space_init(amc_scene_space *world, const amc_scene *scene);

/* Frees the space and all that the scene put into it. Free its stepper first. */
void amc_scene_space_destroy(amc_scene_space *world);

/* Applies the scene's churn for one tick. */
void amc_scene_space_churn(amc_scene_space *world, uint64_t tick);

#endif
