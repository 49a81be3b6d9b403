/* Where Tiled puts the cells of a map, in screen pixels. */
#ifndef AMC_LEVEL_PLACEMENT_LATTICE_H
#define AMC_LEVEL_PLACEMENT_LATTICE_H

#include "map/map.h"
#include "placement/affine.h"

#include <amc/tiling.h>

typedef struct amc_lattice {
    /** This is in pixels, and has no columns or rows. */
    amc_tiling tiling;
    /** The tiling's origin is at this screen pixel. */
    amc_vec2 origin;
    /** The bottom left corner of a tile is so far from the middle of its cell. */
    amc_vec2 anchor;
    /** This takes object pixels to screen pixels. */
    amc_affine projection;
} amc_lattice;

amc_lattice amc_lattice_of(const amc_map *map);

/** Returns the projection of an isometric grid, which is so many rows high. */
amc_affine amc_isometric_projection(int cell_width, int cell_height, int rows);

/** Returns the lattice whose cell (0, 0) is that cell of another. */
amc_lattice amc_lattice_from(amc_lattice lattice, amc_cell first);

/** Returns the box round some cells, in screen pixels. */
amc_bounds amc_lattice_bounds(amc_lattice lattice, amc_map_rect cells);

#endif
