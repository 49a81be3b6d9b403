/* tmxrasterizer has its own ways to round what falls between two pixels. These functions return how
 * far to move a Controlee, in pixels with y up, for amc to round it the same way. */
#ifndef AMC_LEVEL_PROGRAM_RENDER_ROUNDING_H
#define AMC_LEVEL_PROGRAM_RENDER_ROUNDING_H

#include "placement/placement.h"

amc_vec2 rounding_of_layer(const amc_map *map, const amc_map_layer *layer);

/** Does the same for a tile object. */
amc_vec2 rounding_of_tile(const amc_placement *placement, amc_object_place place);

#endif
