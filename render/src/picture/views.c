#include "picture/views.h"

#include <amc/sprite.h>

enum { LAYERS = 2 * AMC_MAX_LAYER + 1 };
_Static_assert(2 * LAYERS <= UINT16_MAX, "both spaces and the overlay have depths of 16 bits");

/* Snapping a sprite's root, its offset, its size and its corner moves an edge by less than this
 * many cells. */
static const double SNAPPING_REACH = 3;

/* Sets the view's `visible` box, which also allows a pixel for soft edges. */
static void find_visible(amc_view *view, amc_bounds area) {
    double margin = 2 * (1 + SNAPPING_REACH * view->cell), scale = view->scale.x;
    amc_vec2 size = {(area.max.x - area.min.x + margin) / scale,
                     (area.max.y - area.min.y + margin) / scale};
    view->visible = amc_box_about(amc_view_point(view, amc_vec2_lerp(area.min, area.max, 0.5)),
                                  amc_turned_size(view->turn, size));
}

/* Returns the size in pixels of the window that the program sees. */
static amc_vec2 pixel_size(const amc_letterbox *letterbox) {
    return amc_vec2_scale(letterbox->window, letterbox->scale);
}

static amc_vec2 middle_of(const amc_letterbox *letterbox) {
    return amc_vec2_add(letterbox->area.min, amc_vec2_scale(pixel_size(letterbox), 0.5));
}

/* Returns the pixels from the world's origin to the top left corner of a view with that centre. */
static amc_vec2 corner_of(const amc_view *view, const amc_letterbox *letterbox, amc_vec2 center) {
    return amc_vec2_sub(amc_view_offset(view, center), amc_vec2_scale(pixel_size(letterbox), 0.5));
}

/* A view that snaps has the world's origin as its own, so that its cells are fixed in the world. */
static void snap_world(amc_views *views, const amc_camera *camera) {
    const amc_letterbox *letterbox = &views->letterbox;
    amc_view *view = &views->world;
    double cell = letterbox->cell;
    amc_vec2 exact = amc_vec2_scale(corner_of(view, letterbox, view->origin), 1 / cell);
    view->origin = view->origin_pixel = amc_v2(0, 0);
    view->cell = cell;
    amc_vec2 corner = amc_snap_corner(views->snapping, camera, view, exact,
                                      amc_vec2_scale(pixel_size(letterbox), 1 / cell));
    view->origin_pixel = amc_vec2_sub(letterbox->area.min, amc_vec2_scale(corner, cell));
}

static amc_view flat_view(amc_vec2 corner, double scale, int depth) {
    return (amc_view){
        .origin_pixel = corner, .scale = {scale, scale}, .turn = AMC_NO_TURN, .depth = depth};
}

void amc_views_update(amc_views *views, const amc_camera *camera, amc_letterbox letterbox) {
    views->letterbox = letterbox;
    views->parallax = &camera->parallax;
    views->scrolled_layer = NULL;

    views->overlay = flat_view(amc_v2(0, 0), letterbox.density, 2 * LAYERS);
    views->screen = flat_view(letterbox.area.min, letterbox.scale, LAYERS + AMC_MAX_LAYER);
    views->screen.cell = letterbox.cell;
    find_visible(&views->screen, letterbox.area);

    amc_view *world = &views->world;
    *world = amc_camera_current_view(camera, letterbox.window);
    world->origin_pixel = middle_of(&letterbox);
    world->scale = amc_vec2_scale(world->scale, letterbox.scale);
    world->depth = AMC_MAX_LAYER;
    /* A slanted world does not line up with the cells, and snapping would part its tiles. */
    if (letterbox.cell > 0 && world->turn.cosine * world->turn.sine == 0) snap_world(views, camera);
    find_visible(world, letterbox.area);
}

/* The layer's centre comes from the snapped one, so that along an axis whose factor is 1 it steps
 * with the rest of the world. */
const amc_view *amc_views_scroll(amc_views *views, int layer) {
    amc_view *view = &views->scrolled;
    if (views->scrolled_layer && views->scrolled_layer->layer == layer) return view;
    const amc_parallax_layer *found = amc_parallax_find(views->parallax, layer);
    if (!found) return &views->world;

    const amc_letterbox *letterbox = &views->letterbox;
    views->scrolled_layer = found;
    *view = views->world;
    amc_vec2 center = amc_view_point(view, middle_of(letterbox));
    center = amc_v2(center.x * found->factor.x, center.y * found->factor.y);
    if (view->cell > 0) {
        amc_vec2 corner = amc_view_snap(view, corner_of(view, letterbox, center));
        view->origin_pixel = amc_vec2_sub(letterbox->area.min, corner);
    } else {
        view->origin = center;
    }
    find_visible(view, letterbox->area);
    return view;
}
