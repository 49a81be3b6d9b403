/* The public calls of <amc/camera.h>. */
#include "renderer.h"

static amc_camera *get(const char *function, amc_access access) {
    amc_renderer *renderer = amc_renderer_get(function, access);
    return renderer ? &renderer->state->camera : NULL;
}

static amc_vec2 window_size(void) {
    return amc_app_window_size(amc_current_app());
}

bool amc_camera_set_position(amc_vec2 position) {
    amc_camera *camera = get(__func__, AMC_CHANGE);
    if (!camera || !amc_check_vector(__func__, "position", position, AMC_MAX_COORDINATE))
        return false;
    camera->position = position;
    camera->target.id = 0;
    return true;
}

amc_vec2 amc_camera_position(void) {
    const amc_camera *camera = get(__func__, AMC_READ);
    return camera ? amc_camera_current_position(camera) : amc_v2(0, 0);
}

bool amc_camera_set_zoom(double zoom) {
    amc_camera *camera = get(__func__, AMC_CHANGE);
    if (!camera || !amc_check_range(__func__, "zoom", zoom, AMC_MIN_ZOOM, AMC_MAX_ZOOM))
        return false;
    camera->zoom = zoom;
    return true;
}

double amc_camera_zoom(void) {
    const amc_camera *camera = get(__func__, AMC_READ);
    return camera ? amc_camera_current_zoom(camera, window_size()) : AMC_DEFAULT_ZOOM;
}

bool amc_camera_fit(amc_bounds area) {
    amc_camera *camera = get(__func__, AMC_CHANGE);
    if (!camera || !amc_check_vector(__func__, "area.min", area.min, AMC_MAX_COORDINATE) ||
        !amc_check_vector(__func__, "area.max", area.max, AMC_MAX_COORDINATE)) {
        return false;
    }
    amc_vec2 size = amc_vec2_sub(area.max, area.min);
    if (size.x <= 0 || size.y <= 0)
        return amc_refuse(__func__, "area is %g by %g; each side must be above 0", size.x, size.y);
    *camera = (amc_camera){camera->world, .position = amc_vec2_lerp(area.min, area.max, 0.5),
                           .fitted = size};
    return true;
}

bool amc_camera_follow(amc_controlee target, double lag) {
    amc_camera *camera = get(__func__, AMC_CHANGE);
    if (!camera || !amc_check_range(__func__, "lag", lag, 0, 1e6) ||
        (target.id && !amc_node_get(__func__, AMC_CONTROLEE, NULL, target.id, AMC_CHANGE))) {
        return false;
    }
    amc_camera_set_target(camera, target, lag);
    return true;
}

amc_bounds amc_camera_view(void) {
    const amc_camera *camera = get(__func__, AMC_READ);
    if (!camera) return (amc_bounds){0};
    amc_vec2 window = window_size();
    return (amc_bounds){amc_camera_to_world(camera, window, amc_v2(0, window.y)),
                        amc_camera_to_world(camera, window, amc_v2(window.x, 0))};
}

amc_vec2 amc_screen_to_world(amc_vec2 screen) {
    const amc_camera *camera = get(__func__, AMC_READ);
    return camera ? amc_camera_to_world(camera, window_size(), screen) : amc_v2(0, 0);
}

amc_vec2 amc_world_to_screen(amc_vec2 world) {
    const amc_camera *camera = get(__func__, AMC_READ);
    return camera ? amc_camera_to_screen(camera, window_size(), world) : amc_v2(0, 0);
}
