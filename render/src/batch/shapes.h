/* Shapes in pixels, as triangles. Their edges fade out over a pixel, which smooths them on any
 * output. */
#ifndef AMC_BATCH_SHAPES_H
#define AMC_BATCH_SHAPES_H

#include "batch/batch.h"
#include "batch/turn.h"

#include <amc/draw.h>

/* These two fill and stroke a path of at most AMC_MAX_DRAW_POINTS points, which they may
 * rearrange. */
void amc_fill_path(amc_batch *batch, amc_vec2 *points, size_t count, SDL_Color color);
void amc_stroke_path(amc_batch *batch, amc_vec2 *points, size_t count, bool closed, double width,
                     SDL_Color color);

/* Fills an ellipse whose half axes are `across` and `down`. Returns false if it is not shown. */
bool amc_fill_ellipse(amc_batch *batch, amc_vec2 center, amc_vec2 across, amc_vec2 down,
                      SDL_Color color);
void amc_stroke_circle(amc_batch *batch, amc_vec2 center, double radius, double width,
                       SDL_Color color);

/* Fills a box that reaches `half` each way from its centre, and is then turned about it. */
void amc_fill_rounded_box(amc_batch *batch, amc_vec2 center, amc_vec2 half, amc_turn turn,
                          double radius, SDL_Color color);

/* Returns a corner that is textured with the white patch, and so shows only its colour. */
static inline amc_corner amc_plain_corner(amc_vec2 at, SDL_Color color) {
    return (amc_corner){at, color, {AMC_WHITE_UV, AMC_WHITE_UV}};
}

/* Gives the corners of a parallelogram for amc_batch_quad, from half of each of its sides. */
static inline void amc_quad_about(amc_vec2 center, amc_vec2 across, amc_vec2 down,
                                  amc_vec2 corners[4]) {
    amc_vec2 top = amc_vec2_sub(center, down), bottom = amc_vec2_add(center, down);
    corners[0] = amc_vec2_sub(top, across);
    corners[1] = amc_vec2_add(top, across);
    corners[2] = amc_vec2_add(bottom, across);
    corners[3] = amc_vec2_sub(bottom, across);
}

#endif
