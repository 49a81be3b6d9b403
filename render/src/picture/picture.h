/* Composing a picture: the walk over sprites and draw hooks, and where they draw. */
#ifndef AMC_PICTURE_PICTURE_H
#define AMC_PICTURE_PICTURE_H

#include "picture/batch.h"

#include <amc/sprite.h>

typedef struct amc_renderer amc_renderer;

/* The world or the screen, as it maps to pixels. */
typedef struct amc_view {
    /* A point, and the pixel that shows it. */
    amc_vec2 origin, origin_pixel;
    /* Pixels to a unit. The world's y is negative. */
    amc_vec2 scale;
    /* The batch's depth for layer 0. */
    int depth;
} amc_view;

typedef struct amc_picture {
    amc_batch batch;
    amc_view world, screen;
    /* Of the draw hook that is running, or null. */
    const amc_view *view;
    int layer;
    bool has_warned;
} amc_picture;

/* Fills the batch with the last frame, at that size in pixels. The phase must be drawing. */
void amc_picture_compose(amc_renderer *renderer, amc_vec2 size);

/* The renderer, with its batch at the hook's layer. Null, with the error logged, outside a draw
 * hook. */
amc_renderer *amc_picture_get(const char *function);

/* What a drawing call returns: false, with the error logged, once something was left out. */
bool amc_picture_is_whole(const char *function, const amc_picture *picture);

static inline amc_vec2 amc_view_pixel(const amc_view *view, amc_vec2 point) {
    return amc_v2((point.x - view->origin.x) * view->scale.x + view->origin_pixel.x,
                  (point.y - view->origin.y) * view->scale.y + view->origin_pixel.y);
}

static inline uint16_t amc_view_depth(const amc_view *view, int layer) {
    return (uint16_t)(view->depth + layer);
}

#endif
