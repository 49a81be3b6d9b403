/* A view maps one of the two spaces, the world or the screen, to pixels and depths. */
#ifndef AMC_BATCH_VIEW_H
#define AMC_BATCH_VIEW_H

#include "batch/turn.h"

/* Snapping moves each tie by this fraction of a cell, away from the round numbers that games use.
 * A rounding error in such a number then cannot change its cell. */
#define AMC_SNAP_BIAS 1e-4

typedef struct amc_view {
    /* The point `origin` is shown at the pixel `origin_pixel`. */
    amc_vec2 origin, origin_pixel;
    /* The scale is in pixels to a unit. Its y is negative for the world, where y is up. */
    amc_vec2 scale;
    /* Offsets from the origin are scaled, and then turned by this. */
    amc_turn turn;
    /* Those offsets are then snapped to square cells of this many pixels, unless it is zero. */
    double cell;
    /* Nothing that lies wholly outside this box of the space can touch the picture. */
    amc_bounds visible;
    /* This is the batch's depth for layer 0. */
    int depth;
} amc_view;

/* Returns the nearest whole number. Unlike round, it treats both sides of zero alike, so adding a
 * whole number to the argument adds the same to the result. */
static inline double amc_snap(double cells) {
    return floor(cells + (0.5 + AMC_SNAP_BIAS));
}

/* Snaps an offset in pixels to the view's cells, if it has them. */
static inline amc_vec2 amc_view_snap(const amc_view *view, amc_vec2 pixels) {
    double cell = view->cell;
    if (cell == 0) return pixels;
    return amc_v2(amc_snap(pixels.x / cell) * cell, amc_snap(pixels.y / cell) * cell);
}

/* Converts an offset in the space to one in pixels, without snapping it. */
static inline amc_vec2 amc_view_offset(const amc_view *view, amc_vec2 offset) {
    return amc_turn_vector(view->turn, amc_v2(offset.x * view->scale.x, offset.y * view->scale.y));
}

static inline amc_vec2 amc_view_pixel(const amc_view *view, amc_vec2 point) {
    amc_vec2 offset = amc_view_offset(view, amc_vec2_sub(point, view->origin));
    return amc_vec2_add(amc_view_snap(view, offset), view->origin_pixel);
}

/* Returns the pixel of a point that moves with `root`. The root and the offset from it are snapped
 * apart, so that the two never shiver against each other. */
static inline amc_vec2 amc_view_attached_pixel(const amc_view *view, amc_vec2 root,
                                               amc_vec2 point) {
    if (view->cell == 0) return amc_view_pixel(view, point);
    return amc_vec2_add(amc_view_pixel(view, root),
                        amc_view_snap(view, amc_view_offset(view, amc_vec2_sub(point, root))));
}

/* Returns the point of the space that is shown at a pixel. */
static inline amc_vec2 amc_view_point(const amc_view *view, amc_vec2 pixel) {
    amc_vec2 offset = amc_turn_back(view->turn, amc_vec2_sub(pixel, view->origin_pixel));
    return amc_vec2_add(view->origin, amc_v2(offset.x / view->scale.x, offset.y / view->scale.y));
}

/* Returns false only if a disc of the space cannot touch the picture. */
static inline bool amc_view_may_show(const amc_view *view, amc_vec2 center, double radius) {
    const amc_bounds *box = &view->visible;
    return center.x + radius >= box->min.x && center.x - radius <= box->max.x &&
           center.y + radius >= box->min.y && center.y - radius <= box->max.y;
}

static inline uint16_t amc_view_depth(const amc_view *view, int layer) {
    return (uint16_t)(view->depth + layer);
}

#endif
