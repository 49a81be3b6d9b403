/* A scene built as amc Controlees, through the public headers. Call these functions on the main
 * thread. */
#ifndef AMC_SCENES_SCENE_WORLD_H
#define AMC_SCENES_SCENE_WORLD_H

#include "scene.h"

#include <amc/handles.h>

/* Adds the PhysicsManager with the scene's settings, and then a Manager named after the scene. That
 * one owns the walls (one body), the drum and the bodies, and its update applies the churn of every
 * tick that the frame has newly seen. The scene is borrowed until that Manager's cleanup. On
 * failure it calls amc_fail and returns null. */
amc_manager amc_scene_world_add(const amc_scene *scene);

/* Returns the Controlee that now stands for `scene->bodies[index]`. Churn replaces it in time. */
amc_controlee amc_scene_world_body(amc_manager world, size_t index);

#endif
