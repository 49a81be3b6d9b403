/* A tile layer is a Control of amc_tile_layer_class, whose data is an amc_tile_layer_data. That is
 * state. */
#ifndef AMC_TILES_TILE_LAYER_H
#define AMC_TILES_TILE_LAYER_H

#include "tiles/cells.h"
#include "tiles/tileset.h"

#include <amc/internal/node.h>

typedef struct amc_tile_layer_data {
    amc_tiling tiling;
    amc_sparse_array cells;
    /* The layer holds one reference to its tile set. */
    amc_tileset *tileset;
    /* This box holds the corners of every tile that a cell has had; see amc_tileset_corners. */
    amc_bounds reach;
    /* The animations are this many seconds in. */
    double time;
    /* The layer was added in this frame, so it does not take that frame's dt. */
    uint64_t first_frame;
    amc_color color;
    int layer;
    bool additive, right_to_left, bottom_to_top, repeat_x, repeat_y;
} amc_tile_layer_data;

extern const amc_class amc_tile_layer_class;

/* Adds a tile layer to a Controlee, or logs an error and returns the null handle. */
amc_tile_layer amc_tile_layer_create(const char *function, const amc_textures *textures,
                                     amc_controlee owner, const amc_tile_layer_desc *desc);

#endif
