#ifndef AMC_PICTURE_CAMERA_H
#define AMC_PICTURE_CAMERA_H

#include <amc/camera.h>

typedef struct amc_renderer amc_renderer;

/* It changes only in updates. A fitted zoom and a following position are worked out when they are
 * asked for, so no order of Managers can leave them a frame behind. */
typedef struct amc_camera {
    amc_vec2 position;
    /* Zero while it follows from `fitted`, the size of the area to show. */
    double zoom;
    amc_vec2 fitted;
    amc_controlee target;
    double lag;
    /* The target was here when `position` was last settled. */
    amc_vec2 last_goal;
    /* `position` has yet to move by this many seconds. */
    double dt;
} amc_camera;

#define AMC_FIRST_ZOOM 40.0

amc_vec2 amc_camera_current_position(const amc_renderer *renderer);
double amc_camera_current_zoom(const amc_renderer *renderer);

/* Lets the frame's time pass, among the late updates. */
void amc_camera_advance(amc_renderer *renderer, double dt);

/* Makes the current position the start of the next frame's move, after the last late update. */
void amc_camera_settle(amc_renderer *renderer);

#endif
