/* The camera, which is state. It changes only in updates. A fitted zoom and a following position
 * are worked out when they are asked for, so no order of Managers can leave them a frame behind.
 *
 * Its position comes about in steps. The target and the offset give the aim. The aim drags the goal
 * along by the edge of the dead zone. The position eases towards the goal. The centre is the
 * position plus the shake. The bounds confine each of the last three.
 *
 * A parameter named `window` is the size of the window, in window units. */
#ifndef AMC_CAMERA_CAMERA_H
#define AMC_CAMERA_CAMERA_H

#include "batch/view.h"
#include "camera/parallax.h"
#include "camera/shake.h"

#include <amc/camera.h>
#include <amc/internal/node.h>

#define AMC_DEFAULT_ZOOM 40.0

typedef struct amc_camera {
    /* The target is looked up in this world. */
    const amc_world *world;
    amc_vec2 position;
    /* The zoom is zero while it follows from `fitted`, the size of the area to show. */
    double zoom;
    amc_vec2 fitted;
    /* These two are the same angle. */
    double angle;
    amc_turn turn;
    /* The camera follows this Controlee, unless it is null, with a time constant of `lag` seconds.
     */
    amc_controlee target;
    double lag;
    amc_vec2 offset, dead_zone;
    /* The goal was here when `position` was last brought up to date. */
    amc_vec2 last_goal;
    /* So many seconds have passed since then. It is zero until the frame's late updates. */
    double dt;
    /* The bounds are zeroed while the camera is free. */
    amc_bounds bounds;
    amc_shake shake;
    amc_parallax parallax;
} amc_camera;

/* Returns the Controlee that is being followed, or null. */
const amc_controlee_node *amc_camera_target(const amc_camera *camera);

static inline bool amc_camera_is_bounded(const amc_camera *camera) {
    return camera->bounds.min.x < camera->bounds.max.x;
}

amc_vec2 amc_camera_current_position(const amc_camera *camera, amc_vec2 window);
double amc_camera_current_zoom(const amc_camera *camera, amc_vec2 window);

/* Returns the view from the world to window units. Its origin is the centre, and it does not
 * snap. */
amc_view amc_camera_current_view(const amc_camera *camera, amc_vec2 window);

/* Stores the current position as the start of the next move. Each frame calls this after its last
 * late update. */
void amc_camera_end_move(amc_camera *camera, amc_vec2 window);

void amc_camera_set_target(amc_camera *camera, amc_vec2 window, amc_controlee target, double lag);

#endif
