/* Shapes in pixels, as triangles. Their edges fade out over a pixel, which smooths them on any
 * output. */
#ifndef AMC_PICTURE_SHAPES_H
#define AMC_PICTURE_SHAPES_H

#include "picture/batch.h"

#include <amc/draw.h>

/* A path has at most AMC_MAX_DRAW_POINTS points, which these two may rearrange. */
void amc_fill_path(amc_batch *batch, amc_vec2 *points, size_t count, SDL_Color color);
void amc_stroke_path(amc_batch *batch, amc_vec2 *points, size_t count, bool closed, double width,
                     SDL_Color color);

/* `across` and `down` are half its axes. False if it is outside the picture. */
bool amc_fill_ellipse(amc_batch *batch, amc_vec2 center, amc_vec2 across, amc_vec2 down,
                      SDL_Color color);
void amc_stroke_circle(amc_batch *batch, amc_vec2 center, double radius, double width,
                       SDL_Color color);
void amc_fill_rounded_box(amc_batch *batch, amc_bounds box, double radius, SDL_Color color);

static inline amc_corner amc_plain_corner(amc_vec2 at, SDL_Color color) {
    return (amc_corner){at, color, {AMC_WHITE_UV, AMC_WHITE_UV}};
}

/* The corners of a parallelogram for amc_batch_quad, from half of each of its sides. */
static inline void amc_quad_about(amc_vec2 center, amc_vec2 across, amc_vec2 down,
                                  amc_vec2 corners[4]) {
    amc_vec2 top = amc_vec2_sub(center, down), bottom = amc_vec2_add(center, down);
    corners[0] = amc_vec2_sub(top, across);
    corners[1] = amc_vec2_add(top, across);
    corners[2] = amc_vec2_add(bottom, across);
    corners[3] = amc_vec2_sub(bottom, across);
}

#endif
