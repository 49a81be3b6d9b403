/* The part of a map that tmxrasterizer 1.8 draws. */
#ifndef AMC_LEVEL_PROGRAM_RENDER_CANVAS_H
#define AMC_LEVEL_PROGRAM_RENDER_CANVAS_H

#include "map/map.h"

/** Returns the canvas in screen pixels, which are whole numbers. It holds the map's cells, with a
 *  margin for the offsets of the layers, and cuts off any tile or object that reaches past that. */
amc_bounds canvas_of(const amc_map *map);

/** Returns the cells that Tiled takes a layer to cover, which are whole blocks. An empty layer
 * gives AMC_NO_BOUNDS. */
amc_bounds blocks_of(const amc_map_layer *layer);

#endif
