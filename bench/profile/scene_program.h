/* To profile a scene, amc-profile runs itself as the program. */
#ifndef AMC_PROFILE_SCENE_PROGRAM_H
#define AMC_PROFILE_SCENE_PROGRAM_H

#include "scenes/scene.h"

#include <amc/app.h>

/* Runs a scene in an Application whose options have been parsed, and returns the exit status. */
int run_scene(amc_app_desc app, amc_scene_kind kind, size_t bodies);

#endif
