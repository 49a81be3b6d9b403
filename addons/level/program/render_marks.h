/* The marks that tmxrasterizer draws for objects that have a shape and no picture. */
#ifndef AMC_LEVEL_PROGRAM_RENDER_MARKS_H
#define AMC_LEVEL_PROGRAM_RENDER_MARKS_H

#include "placement/placement.h"
#include "render_coverage.h"

#include <amc/handles.h>

/** Gives an object's Controlee a Control that paints its mark, in its place among the sprites. The
 *  placement has one pixel to a unit, as the camera must. It, the map and `cover` must last. */
bool add_mark(amc_controlee owner, const amc_placement *placement, const amc_map_layer *layer,
              const amc_map_object *object, coverage *cover);

#endif
