#include "camera/camera.h"

#include <amc/maths.h>

const amc_controlee_node *amc_camera_target(const amc_camera *camera) {
    const amc_controlee_node *target =
        amc_node_find(camera->world, AMC_CONTROLEE, camera->target.id);
    return target && !target->node.removed ? target : NULL;
}

double amc_camera_current_zoom(const amc_camera *camera, amc_vec2 window) {
    if (camera->zoom > 0) return camera->zoom;
    amc_vec2 size = amc_turned_size(camera->turn, camera->fitted);
    return fmin(fmax(fmin(window.x / size.x, window.y / size.y), AMC_MIN_ZOOM), AMC_MAX_ZOOM);
}

/* Returns the size of the least upright box of the world that holds the view. */
static amc_vec2 extent_of(const amc_camera *camera, amc_vec2 window) {
    double zoom = amc_camera_current_zoom(camera, window);
    return amc_turned_size(camera->turn, amc_v2(window.x / zoom, window.y / zoom));
}

static double confine_along(double center, double extent, double low, double high) {
    if (extent >= high - low) return (low + high) / 2;
    return fmin(fmax(center, low + extent / 2), high - extent / 2);
}

/* Returns the nearest centre at which the view is within the bounds. */
static amc_vec2 confine(const amc_camera *camera, amc_vec2 window, amc_vec2 center) {
    if (!amc_camera_is_bounded(camera)) return center;
    amc_vec2 extent = extent_of(camera, window), low = camera->bounds.min,
             high = camera->bounds.max;
    return amc_v2(confine_along(center.x, extent.x, low.x, high.x),
                  confine_along(center.y, extent.y, low.y, high.y));
}

/* Returns by how much a distance from the middle of a zone passes its edge. */
static double overshoot(double distance, double size) {
    return distance - fmin(fmax(distance, -size / 2), size / 2);
}

/* Moves the last goal as little as brings the aim into the dead zone around it. */
static amc_vec2 drag_goal(const amc_camera *camera, amc_vec2 aim) {
    amc_vec2 zone = camera->dead_zone;
    if (zone.x == 0 && zone.y == 0) return aim;
    amc_vec2 gap = amc_turn_back(camera->turn, amc_vec2_sub(aim, camera->last_goal));
    amc_vec2 excess = {overshoot(gap.x, zone.x), overshoot(gap.y, zone.y)};
    return amc_vec2_add(camera->last_goal, amc_turn_vector(camera->turn, excess));
}

/* Finds where the camera is heading. Returns false if there is no live target, or if its parents'
 * scales have made its position overflow. */
static bool find_goal(const amc_camera *camera, amc_vec2 window, amc_vec2 *goal) {
    const amc_controlee_node *target = amc_camera_target(camera);
    if (!target) return false;
    amc_vec2 aim = amc_vec2_add(amc_controlee_node_world(target).position, camera->offset);
    if (!isfinite(amc_vec2_dot(aim, aim))) return false;
    *goal = confine(camera, window, drag_goal(camera, aim));
    return true;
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

amc_vec2 amc_camera_current_position(const amc_camera *camera, amc_vec2 window) {
    amc_vec2 goal;
    if (!find_goal(camera, window, &goal)) return confine(camera, window, camera->position);
    return camera->lag > 0 ? confine(camera, window, ease_towards(camera, goal)) : goal;
}

amc_view amc_camera_current_view(const amc_camera *camera, amc_vec2 window) {
    amc_vec2 shaken =
        amc_vec2_add(amc_camera_current_position(camera, window), amc_shake_offset(&camera->shake));
    amc_vec2 center = confine(camera, window, shaken);
    double zoom = amc_camera_current_zoom(camera, window);
    /* With y down, the camera's own turn is the one that turns the world the other way. */
    return (amc_view){.origin = center,
                      .origin_pixel = amc_vec2_scale(window, 0.5),
                      .scale = {zoom, -zoom},
                      .turn = camera->turn,
                      .visible = amc_box_about(center, extent_of(camera, window))};
}

static void store_goal(amc_camera *camera, amc_vec2 window) {
    amc_vec2 goal;
    camera->last_goal = find_goal(camera, window, &goal) ? goal : camera->position;
}

void amc_camera_end_move(amc_camera *camera, amc_vec2 window) {
    camera->position = amc_camera_current_position(camera, window);
    camera->dt = 0;
    store_goal(camera, window);
}

void amc_camera_set_target(amc_camera *camera, amc_vec2 window, amc_controlee target, double lag) {
    /* Naming the same target in every update must not hide how far it has moved in the frame. */
    if (target.id == camera->target.id && lag > 0 && camera->lag > 0) {
        camera->lag = lag;
        return;
    }
    amc_camera_end_move(camera, window);
    camera->target = target;
    camera->lag = lag;
    /* A new target's motion is measured from where it is now, and its dead zone starts around the
     * camera. */
    camera->last_goal = camera->position;
    store_goal(camera, window);
}
