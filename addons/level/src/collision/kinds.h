/* The kinds of cell for a tile layer's grid. A grid keeps its kinds, and a game may put any tile in
 * any cell, so they cover every tile of the map under every flip. Tiles that collide alike share a
 * kind. */
#ifndef AMC_LEVEL_COLLISION_KINDS_H
#define AMC_LEVEL_COLLISION_KINDS_H

#include "collision/shaper.h"

#include <amc/grid.h>

/** This is the value of a tile whose shapes are too large or too many for a grid. Objects may still
 *  show it, so it is an error only in a cell. */
#define AMC_UNFIT_TILE AMC_MAX_CELL_KINDS

typedef struct amc_tile_kinds {
    const amc_cell_kind *kinds;
    size_t count;
    /** The kinds have so many points, which each grid that has them costs. */
    size_t points;
    bool has_unfit_tile;
    /** Each tileset has the values of its tiles here, at its own index. */
    const struct amc_tileset_values *values;
} amc_tile_kinds;

/** Returns the kinds for the layers that have these rules and this size of cell, in `arena`. If it
 *  fails it logs an error, and returns null. */
const amc_tile_kinds *amc_tile_kinds_make(amc_shaper *shaper, const amc_rules *rules,
                                          const amc_tiling *tiling, amc_arena **arena);

/** Returns the value of a grid's cell that holds a tile, which is 0 if it does not collide. */
uint32_t amc_tile_kinds_value(const amc_tile_kinds *kinds, amc_map_tile_ref ref);

#endif
