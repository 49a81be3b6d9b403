/* The public calls of <amc/camera.h>. */
#include "renderer.h"

/* These are the greatest lag or length of a shake, in seconds, and the greatest parallax. */
static const double MOST_SECONDS = 1e6, MOST_PARALLAX = 1e3;

static amc_camera *get(const char *function, amc_access access) {
    amc_renderer *renderer = amc_renderer_get(function, access);
    return renderer ? &renderer->state->camera : NULL;
}

static amc_vec2 window_size(void) {
    return amc_renderer_window_size(amc_renderer_of(amc_current_app()));
}

/* A program that nudges the camera this way loses its target, which is hard to trace. */
static void note_end_of_following(amc_renderer *renderer) {
    if (renderer->has_noted_following) return;
    renderer->has_noted_following = true;
    amc_log(AMC_LOG_NOTE, "amc_camera_set_position: the camera stops following; to go on, use "
                          "amc_camera_set_offset or amc_camera_shake");
}

bool amc_camera_set_position(amc_vec2 position) {
    amc_camera *camera = get(__func__, AMC_CHANGE);
    if (!camera || !amc_check_vector(__func__, "position", position, AMC_MAX_COORDINATE))
        return false;
    bool was_following = amc_camera_target(camera);
    camera->position = position;
    camera->target.id = 0;
    if (was_following) note_end_of_following(amc_renderer_of(amc_current_app()));
    return true;
}

amc_vec2 amc_camera_position(void) {
    const amc_camera *camera = get(__func__, AMC_READ);
    return camera ? amc_camera_current_position(camera, window_size()) : amc_v2(0, 0);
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

bool amc_camera_set_angle(double angle) {
    amc_camera *camera = get(__func__, AMC_CHANGE);
    if (!camera || !amc_check_magnitude(__func__, "angle", angle, AMC_MAX_COORDINATE)) return false;
    camera->angle = angle;
    camera->turn = amc_turn_of(angle);
    return true;
}

double amc_camera_angle(void) {
    const amc_camera *camera = get(__func__, AMC_READ);
    return camera ? camera->angle : 0;
}

static bool check_area(const char *function, amc_bounds area) {
    if (!amc_check_vector(function, "area.min", area.min, AMC_MAX_COORDINATE) ||
        !amc_check_vector(function, "area.max", area.max, AMC_MAX_COORDINATE)) {
        return false;
    }
    amc_vec2 size = amc_vec2_sub(area.max, area.min);
    return (size.x > 0 && size.y > 0) ||
           amc_refuse(function, "area is %g by %g; each side must be above 0", size.x, size.y);
}

bool amc_camera_fit(amc_bounds area) {
    amc_camera *camera = get(__func__, AMC_CHANGE);
    if (!camera || !check_area(__func__, area)) return false;
    camera->position = amc_vec2_lerp(area.min, area.max, 0.5);
    camera->fitted = amc_vec2_sub(area.max, area.min);
    camera->zoom = 0;
    camera->target.id = 0;
    return true;
}

bool amc_camera_follow(amc_controlee target, double lag) {
    amc_camera *camera = get(__func__, AMC_CHANGE);
    if (!camera || !amc_check_range(__func__, "lag", lag, 0, MOST_SECONDS) ||
        (target.id && !amc_node_get(__func__, AMC_CONTROLEE, NULL, target.id, AMC_CHANGE))) {
        return false;
    }
    amc_camera_set_target(camera, window_size(), target, lag);
    return true;
}

bool amc_camera_set_offset(amc_vec2 offset) {
    amc_camera *camera = get(__func__, AMC_CHANGE);
    if (!camera || !amc_check_vector(__func__, "offset", offset, AMC_MAX_COORDINATE)) return false;
    camera->offset = offset;
    return true;
}

bool amc_camera_set_dead_zone(amc_vec2 size) {
    amc_camera *camera = get(__func__, AMC_CHANGE);
    if (!camera || !amc_check_range(__func__, "size.x", size.x, 0, AMC_MAX_COORDINATE) ||
        !amc_check_range(__func__, "size.y", size.y, 0, AMC_MAX_COORDINATE)) {
        return false;
    }
    camera->dead_zone = size;
    return true;
}

bool amc_camera_set_bounds(amc_bounds area) {
    amc_camera *camera = get(__func__, AMC_CHANGE);
    bool frees = area.min.x == 0 && area.min.y == 0 && area.max.x == 0 && area.max.y == 0;
    if (!camera || !(frees || check_area(__func__, area))) return false;
    camera->bounds = area;
    return true;
}

bool amc_camera_shake(double distance, double seconds) {
    amc_camera *camera = get(__func__, AMC_CHANGE);
    if (!camera || !amc_check_range(__func__, "distance", distance, 0, AMC_MAX_COORDINATE) ||
        !amc_check_range(__func__, "seconds", seconds, 0, MOST_SECONDS)) {
        return false;
    }
    amc_shake_start(&camera->shake, distance, seconds);
    return true;
}

bool amc_camera_set_parallax(int layer, amc_vec2 factor) {
    amc_camera *camera = get(__func__, AMC_CHANGE);
    return camera && amc_check_magnitude(__func__, "layer", layer, AMC_MAX_LAYER) &&
           amc_check_vector(__func__, "factor", factor, MOST_PARALLAX) &&
           amc_parallax_set(__func__, amc_app_heap(amc_current_app()), &camera->parallax, layer,
                            factor);
}

amc_vec2 amc_camera_parallax(int layer) {
    const amc_camera *camera = get(__func__, AMC_READ);
    if (!camera || !amc_check_magnitude(__func__, "layer", layer, AMC_MAX_LAYER))
        return amc_v2(1, 1);
    const amc_parallax_layer *found = amc_parallax_find(&camera->parallax, layer);
    return found ? found->factor : amc_v2(1, 1);
}

amc_bounds amc_camera_view(void) {
    const amc_camera *camera = get(__func__, AMC_READ);
    return camera ? amc_camera_current_view(camera, window_size()).visible : (amc_bounds){0};
}

amc_vec2 amc_screen_to_world(amc_vec2 screen) {
    const amc_camera *camera = get(__func__, AMC_READ);
    if (!camera) return amc_v2(0, 0);
    amc_view view = amc_camera_current_view(camera, window_size());
    return amc_view_point(&view, screen);
}

amc_vec2 amc_world_to_screen(amc_vec2 world) {
    const amc_camera *camera = get(__func__, AMC_READ);
    if (!camera) return amc_v2(0, 0);
    amc_view view = amc_camera_current_view(camera, window_size());
    return amc_view_pixel(&view, world);
}
