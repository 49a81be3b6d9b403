/* Rectangular tiles have no seams, because neighbours share their corners exactly. Diamonds and
 * hexagons meet inside their quads, where their images turn transparent, and so must overlap a
 * little:
 *
 * - With hard pixels, two quads may round differently, so that both miss a pixel. A sliver of
 *   overlap covers that. The quad is also nudged, further than it grew, so that where the middles
 *   of pixels fall exactly between texels, as at a zoom of 1.5, they all go the same way.
 * - With smooth filtering, each edge fades out over a texel, and two half-covered edges let a
 *   quarter of the background through. So they overlap by the width of the fade. A translucent or
 *   additive layer would show that overlap more than the seam, and has none. */
#include "tiles/tile_quad.h"

#include "sprite/appearance.h"

/* These are in pixels. Outputs round a corner to 1/256 of one. */
static const double SLIVER = 1.0 / 64, NUDGE = -1.0 / 32;

/* The fade is this many texels wide, or this many pixels where those are larger. */
static const double FADE = 1.5;

/* Returns the length in pixels of the side of a quad between two corners. */
static double side_of(amc_vec2 from, amc_vec2 to, amc_vec2 cell_pixels) {
    return amc_vec2_length(
        amc_v2((to.x - from.x) * cell_pixels.x, (to.y - from.y) * cell_pixels.y));
}

/* Moves each side of a quad outwards, by a fraction of the image's width or height. */
static void grow(amc_vec2 corners[4], amc_vec2 fraction) {
    fraction = amc_v2(fmin(fraction.x, AMC_MOST_OVERLAP), fmin(fraction.y, AMC_MOST_OVERLAP));
    amc_vec2 across = amc_vec2_scale(amc_vec2_sub(corners[1], corners[0]), fraction.x);
    amc_vec2 down = amc_vec2_scale(amc_vec2_sub(corners[3], corners[0]), fraction.y);
    corners[0] = amc_vec2_sub(corners[0], amc_vec2_add(across, down));
    corners[1] = amc_vec2_add(corners[1], amc_vec2_sub(across, down));
    corners[2] = amc_vec2_add(corners[2], amc_vec2_add(across, down));
    corners[3] = amc_vec2_sub(corners[3], amc_vec2_sub(across, down));
}

/* Makes a quad of that size in pixels, whose image has that many texels, overlap its neighbours. */
static void overlap(amc_tile_quad *quad, const amc_tile_layer_data *layer, amc_vec2 pixels,
                    SDL_Point texels) {
    if (quad->page->nearest) {
        grow(quad->corners, amc_v2(SLIVER / pixels.x, SLIVER / pixels.y));
        quad->nudge = NUDGE;
    } else if ((layer->color & 255) == 255 && !layer->additive) {
        grow(quad->corners,
             amc_v2(FADE / fmin(pixels.x, texels.x), FADE / fmin(pixels.y, texels.y)));
    }
}

/* Returns the factor that takes a vector from a layer's own cells to those of a coarse map. */
static double coarse_factor(amc_vec2 v, double stride) {
    return fmax(AMC_COARSE_REACH / fmax(fmax(fabs(v.x), fabs(v.y)), AMC_COARSE_REACH), 1 / stride);
}

/* A tile grows with its cell, so that it still fits its neighbours. But one that is many cells
 * large, or many cells away, would then hide the map or leave it, so that grows less. */
static void make_coarse(amc_vec2 corners[4], double stride) {
    amc_bounds box = amc_bounds_of(corners, 4);
    amc_vec2 middle = amc_vec2_lerp(box.min, box.max, 0.5);
    amc_vec2 moved = amc_vec2_scale(middle, coarse_factor(middle, stride));
    double factor = coarse_factor(amc_vec2_sub(box.max, middle), stride);
    for (int i = 0; i < 4; i++)
        corners[i] = amc_vec2_add(moved, amc_vec2_scale(amc_vec2_sub(corners[i], middle), factor));
}

amc_tile_quad amc_tile_quad_of(amc_batch *batch, const amc_tile_layer_data *layer, uint32_t value,
                               amc_vec2 cell_pixels, double stride) {
    amc_animation_step step;
    if (!amc_tile_number(value) || !amc_tileset_step(layer->tileset, value, layer->time, &step))
        return (amc_tile_quad){0};
    amc_tile_quad quad = {.shown = true, .uv = AMC_WHITE_BOX};
    amc_tileset_corners(layer->tileset, value, layer->tiling.cell_size, quad.corners);
    amc_vec2 pixels = {side_of(quad.corners[0], quad.corners[1], cell_pixels),
                       side_of(quad.corners[0], quad.corners[3], cell_pixels)};
    if (stride > 1) make_coarse(quad.corners, stride);
    if (!step.texture) return quad;

    const amc_sheet *sheet = amc_sheet_to_draw(batch, step.texture, step.frame, pixels);
    if (!sheet) return (amc_tile_quad){0};
    quad.page = sheet->region.page;
    quad.uv = amc_sheet_uv(sheet, &sheet->region, step.frame);
    /* Hard pixels at a slant do not interlock with their neighbours, so a sliver would not help. */
    bool is_slanted = !(value & AMC_TILE_TURN_60) != !(value & AMC_TILE_TURN_120);
    if (layer->tiling.orientation != AMC_ORTHOGONAL && !(is_slanted && quad.page->nearest)) {
        overlap(&quad, layer, amc_vec2_scale(pixels, stride),
                amc_texture_frame_size(step.texture, step.frame));
    }
    return quad;
}
