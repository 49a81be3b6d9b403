/* A view maps one of the two spaces, the world or the screen, to pixels and depths. */
#ifndef AMC_BATCH_VIEW_H
#define AMC_BATCH_VIEW_H

#include <amc/geometry.h>

typedef struct amc_view {
    /* The point `origin` is shown at the pixel `origin_pixel`. */
    amc_vec2 origin, origin_pixel;
    /* The scale is in pixels to a unit. Its y is negative for the world, where y is up. */
    amc_vec2 scale;
    /* This is the batch's depth for layer 0. */
    int depth;
} amc_view;

static inline amc_vec2 amc_view_pixel(const amc_view *view, amc_vec2 point) {
    return amc_v2((point.x - view->origin.x) * view->scale.x + view->origin_pixel.x,
                  (point.y - view->origin.y) * view->scale.y + view->origin_pixel.y);
}

static inline uint16_t amc_view_depth(const amc_view *view, int layer) {
    return (uint16_t)(view->depth + layer);
}

#endif
