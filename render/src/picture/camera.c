#include "renderer.h"

/* Returns false if there is no live target, or one that parents have flung too far. */
static bool find_goal(const amc_renderer *renderer, amc_vec2 *goal) {
    const amc_controlee_node *target =
        amc_node_find(amc_app_world(renderer->app), AMC_CONTROLEE, renderer->camera.target.id);
    if (!target || target->node.removed) return false;
    *goal = amc_controlee_node_world(target).position;
    return isfinite(amc_vec2_dot(*goal, *goal));
}

/* Solves x' = (goal - x) / lag over the frame, for a goal that moves evenly through it. The result
 * is exact for a steady target, whose place on the screen then does not depend on dt. */
static amc_vec2 trail(const amc_camera *camera, amc_vec2 goal) {
    double lags = camera->dt / camera->lag;
    if (lags == 0) return camera->position;
    double closed = -expm1(-lags);
    return amc_vec2_add(amc_vec2_lerp(camera->position, camera->last_goal, closed),
                        amc_vec2_scale(amc_vec2_sub(goal, camera->last_goal), 1 - closed / lags));
}

amc_vec2 amc_camera_current_position(const amc_renderer *renderer) {
    const amc_camera *camera = &renderer->camera;
    amc_vec2 goal;
    if (!find_goal(renderer, &goal)) return camera->position;
    return camera->lag > 0 ? trail(camera, goal) : goal;
}

double amc_camera_current_zoom(const amc_renderer *renderer) {
    const amc_camera *camera = &renderer->camera;
    if (camera->zoom > 0) return camera->zoom;
    amc_vec2 window = amc_app_window_size(renderer->app);
    double zoom = fmin(window.x / camera->fitted.x, window.y / camera->fitted.y);
    return SDL_clamp(zoom, AMC_MIN_ZOOM, AMC_MAX_ZOOM);
}

void amc_camera_advance(amc_renderer *renderer, double dt) {
    renderer->camera.dt = dt;
}

void amc_camera_settle(amc_renderer *renderer) {
    amc_camera *camera = &renderer->camera;
    camera->position = amc_camera_current_position(renderer);
    camera->dt = 0;
    if (!find_goal(renderer, &camera->last_goal)) camera->last_goal = camera->position;
}

bool amc_camera_set_position(amc_vec2 position) {
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_CHANGE);
    if (!renderer || !amc_check_vector(__func__, "position", position, AMC_MAX_COORDINATE))
        return false;
    renderer->camera.position = position;
    renderer->camera.target.id = 0;
    return true;
}

amc_vec2 amc_camera_position(void) {
    const amc_renderer *renderer = amc_renderer_get(__func__, AMC_READ);
    return renderer ? amc_camera_current_position(renderer) : amc_v2(0, 0);
}

bool amc_camera_set_zoom(double zoom) {
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_CHANGE);
    if (!renderer || !amc_check_range(__func__, "zoom", zoom, AMC_MIN_ZOOM, AMC_MAX_ZOOM))
        return false;
    renderer->camera.zoom = zoom;
    return true;
}

double amc_camera_zoom(void) {
    const amc_renderer *renderer = amc_renderer_get(__func__, AMC_READ);
    return renderer ? amc_camera_current_zoom(renderer) : AMC_FIRST_ZOOM;
}

bool amc_camera_fit(amc_bounds area) {
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_CHANGE);
    if (!renderer || !amc_check_vector(__func__, "area.min", area.min, AMC_MAX_COORDINATE) ||
        !amc_check_vector(__func__, "area.max", area.max, AMC_MAX_COORDINATE)) {
        return false;
    }
    amc_vec2 size = amc_vec2_sub(area.max, area.min);
    if (size.x <= 0 || size.y <= 0)
        return amc_refuse(__func__, "area is %g by %g; each side must be above 0", size.x, size.y);
    renderer->camera =
        (amc_camera){.position = amc_vec2_lerp(area.min, area.max, 0.5), .fitted = size};
    return true;
}

bool amc_camera_follow(amc_controlee target, double lag) {
    amc_renderer *renderer = amc_renderer_get(__func__, AMC_CHANGE);
    if (!renderer || !amc_check_range(__func__, "lag", lag, 0, 1e6) ||
        (target.id && !amc_node_get(__func__, AMC_CONTROLEE, NULL, target.id, AMC_CHANGE))) {
        return false;
    }
    /* Naming the same target in every update must not hide how far it has moved in the frame. */
    amc_camera *camera = &renderer->camera;
    if (target.id == camera->target.id && lag > 0 && camera->lag > 0) {
        camera->lag = lag;
        return true;
    }
    amc_camera_settle(renderer);
    camera->target = target;
    camera->lag = lag;
    /* A new target's motion is measured from where it is now. */
    if (!find_goal(renderer, &camera->last_goal)) camera->last_goal = camera->position;
    return true;
}

static amc_vec2 to_world(const amc_renderer *renderer, amc_vec2 screen) {
    amc_vec2 window = amc_app_window_size(renderer->app);
    double zoom = amc_camera_current_zoom(renderer);
    return amc_vec2_add(amc_camera_current_position(renderer),
                        amc_v2((screen.x - window.x / 2) / zoom, (window.y / 2 - screen.y) / zoom));
}

amc_bounds amc_camera_view(void) {
    const amc_renderer *renderer = amc_renderer_get(__func__, AMC_READ);
    if (!renderer) return (amc_bounds){0};
    amc_vec2 window = amc_app_window_size(renderer->app);
    return (amc_bounds){to_world(renderer, amc_v2(0, window.y)),
                        to_world(renderer, amc_v2(window.x, 0))};
}

amc_vec2 amc_screen_to_world(amc_vec2 screen) {
    const amc_renderer *renderer = amc_renderer_get(__func__, AMC_READ);
    return renderer ? to_world(renderer, screen) : amc_v2(0, 0);
}

amc_vec2 amc_world_to_screen(amc_vec2 world) {
    const amc_renderer *renderer = amc_renderer_get(__func__, AMC_READ);
    if (!renderer) return amc_v2(0, 0);
    amc_vec2 window = amc_app_window_size(renderer->app);
    amc_vec2 offset = amc_vec2_scale(amc_vec2_sub(world, amc_camera_current_position(renderer)),
                                     amc_camera_current_zoom(renderer));
    return amc_v2(window.x / 2 + offset.x, window.y / 2 - offset.y);
}
