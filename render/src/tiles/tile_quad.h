/* The quad that shows one cell's value in a picture. It is scratch. */
#ifndef AMC_TILES_TILE_QUAD_H
#define AMC_TILES_TILE_QUAD_H

#include "batch/batch.h"
#include "tiles/tile_layer.h"

/* A tile that is not orthogonal grows on each side by at most this fraction of its size. */
#define AMC_MOST_OVERLAP 0.5

/* In a coarse map, neither the way to a tile's middle nor half of its size grows past this many of
 * the coarse cells. */
#define AMC_COARSE_REACH 2.0

typedef struct amc_tile_quad {
    /* If this is not set, the value shows nothing, and the other fields mean nothing. */
    bool shown;
    /* The page is null for a plain rectangle. */
    amc_page *page;
    amc_uv_box uv;
    /* These are as amc_tileset_corners gives them. */
    amc_vec2 corners[4];
    /* The quad is then moved this many pixels, both right and down. */
    double nudge;
} amc_tile_quad;

/* Returns the quad of a value, where the box round a cell is `cell_pixels` in size. With a `stride`
 * above 1, the quad stands for that many cells each way, and its corners are measured in those. */
amc_tile_quad amc_tile_quad_of(amc_batch *batch, const amc_tile_layer_data *layer, uint32_t value,
                               amc_vec2 cell_pixels, double stride);

#endif
