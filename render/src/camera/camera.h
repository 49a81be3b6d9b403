/* The camera, which is state. It changes only in updates. A fitted zoom and a following position
 * are worked out when they are asked for, so no order of Managers can leave them a frame behind.
 *
 * A parameter named `window` is the size of the window, in window units. */
#ifndef AMC_CAMERA_CAMERA_H
#define AMC_CAMERA_CAMERA_H

#include <amc/camera.h>
#include <amc/internal/app.h>

#define AMC_DEFAULT_ZOOM 40.0

typedef struct amc_camera {
    /* The target is looked up in this world. */
    const amc_world *world;
    amc_vec2 position;
    /* The zoom is zero while it follows from `fitted`, the size of the area to show. */
    double zoom;
    amc_vec2 fitted;
    /* The camera follows this Controlee, unless it is null, with a time constant of `lag` seconds.
     */
    amc_controlee target;
    double lag;
    /* The target was here when `position` was last brought up to date. */
    amc_vec2 last_goal;
    /* So many seconds have passed since then. The renderer's late update sets this. */
    double dt;
} amc_camera;

amc_vec2 amc_camera_current_position(const amc_camera *camera);
double amc_camera_current_zoom(const amc_camera *camera, amc_vec2 window);

/* Stores the current position as the start of the next move. Each frame calls this after its last
 * late update. */
void amc_camera_end_move(amc_camera *camera);

void amc_camera_set_target(amc_camera *camera, amc_controlee target, double lag);

/* These convert a point from window units to world units, and back. */
amc_vec2 amc_camera_to_world(const amc_camera *camera, amc_vec2 window, amc_vec2 screen);
amc_vec2 amc_camera_to_screen(const amc_camera *camera, amc_vec2 window, amc_vec2 world);

#endif
