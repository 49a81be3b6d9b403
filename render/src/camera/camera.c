#include "camera/camera.h"

#include <amc/internal/node.h>
#include <amc/maths.h>

/* Finds the target's position in the world. Returns false if there is no live target, or if its
 * parents' scales have made that position overflow. */
static bool find_goal(const amc_camera *camera, amc_vec2 *goal) {
    const amc_controlee_node *target =
        amc_node_find(camera->world, AMC_CONTROLEE, camera->target.id);
    if (!target || target->node.removed) return false;
    *goal = amc_controlee_node_world(target).position;
    return isfinite(amc_vec2_dot(*goal, *goal));
}

/* Returns 1 - (1 - e^-s) / s, for s from 0 to 1, as its series s/2! - s^2/3! + s^3/4! - ...
 * The closed form would lose most of its digits to cancellation when s is small. */
static double motion_weight_by_series(double s) {
    enum { LAST_FACTOR = 19 };
    double sum = 0;
    for (int factor = LAST_FACTOR; factor >= 2; factor--) sum = s / factor * (1 - sum);
    return sum;
}

/* Solves x' = (goal - x) / lag over the frame, for a goal that moves evenly from g0 to g1:
 *
 *   x1 = x0 + c (g0 - x0) + w (g1 - g0),   where s = dt / lag, c = 1 - e^-s and w = 1 - c / s.
 *
 * This is exact for a steady target, whose place on the screen then does not depend on dt. */
static amc_vec2 ease_towards(const amc_camera *camera, amc_vec2 goal) {
    double s = camera->dt / camera->lag, c, w;
    if (s == 0) return camera->position;
    if (s < 1) {
        w = motion_weight_by_series(s);
        c = s * (1 - w);
    } else {
        c = 1 - amc_exp(-s);
        w = 1 - c / s;
    }
    return amc_vec2_add(amc_vec2_lerp(camera->position, camera->last_goal, c),
                        amc_vec2_scale(amc_vec2_sub(goal, camera->last_goal), w));
}

amc_vec2 amc_camera_current_position(const amc_camera *camera) {
    amc_vec2 goal;
    if (!find_goal(camera, &goal)) return camera->position;
    return camera->lag > 0 ? ease_towards(camera, goal) : goal;
}

double amc_camera_current_zoom(const amc_camera *camera, amc_vec2 window) {
    if (camera->zoom > 0) return camera->zoom;
    double zoom = fmin(window.x / camera->fitted.x, window.y / camera->fitted.y);
    return fmin(fmax(zoom, AMC_MIN_ZOOM), AMC_MAX_ZOOM);
}

void amc_camera_end_move(amc_camera *camera) {
    camera->position = amc_camera_current_position(camera);
    camera->dt = 0;
    if (!find_goal(camera, &camera->last_goal)) camera->last_goal = camera->position;
}

void amc_camera_set_target(amc_camera *camera, amc_controlee target, double lag) {
    /* Naming the same target in every update must not hide how far it has moved in the frame. */
    if (target.id == camera->target.id && lag > 0 && camera->lag > 0) {
        camera->lag = lag;
        return;
    }
    amc_camera_end_move(camera);
    camera->target = target;
    camera->lag = lag;
    /* A new target's motion is measured from where it is now. */
    if (!find_goal(camera, &camera->last_goal)) camera->last_goal = camera->position;
}

amc_vec2 amc_camera_to_world(const amc_camera *camera, amc_vec2 window, amc_vec2 screen) {
    double zoom = amc_camera_current_zoom(camera, window);
    return amc_vec2_add(amc_camera_current_position(camera),
                        amc_v2((screen.x - window.x / 2) / zoom, (window.y / 2 - screen.y) / zoom));
}

amc_vec2 amc_camera_to_screen(const amc_camera *camera, amc_vec2 window, amc_vec2 world) {
    amc_vec2 offset = amc_vec2_scale(amc_vec2_sub(world, amc_camera_current_position(camera)),
                                     amc_camera_current_zoom(camera, window));
    return amc_v2(window.x / 2 + offset.x, window.y / 2 - offset.y);
}
