/* Drawing the part of a tile layer that a picture shows. */
#ifndef AMC_TILES_TILE_DRAWING_H
#define AMC_TILES_TILE_DRAWING_H

#include "batch/batch.h"
#include "batch/view.h"
#include "tiles/tile_layer.h"

/* Adds the layer's triangles to the batch, at the batch's depth and with its origin at that pixel.
 * The angle and the scale are in the world. */
void amc_tile_layer_draw(amc_batch *batch, const amc_view *view, const amc_tile_layer_data *layer,
                         amc_vec2 origin, double angle, amc_vec2 scale);

#endif
