/* Tile layers and grids. C has no count of cells, and so would read past a list that is short. */
#include "read.h"

static void check_cells(script_call *call, amc_tiling tiling, const uint32_t *cells) {
    long long wanted = (long long)tiling.columns * tiling.rows;
    if (cells && (long long)script_count_of(cells) != wanted)
        script_refuse(call, &(script_place){.name = "cells"},
                      "has %zu items, but %d columns and %d rows need %lld", script_count_of(cells),
                      tiling.columns, tiling.rows, wanted);
}

amc_tile_layer script_tile_layer_add(script_call *call, amc_controlee self,
                                     amc_tile_layer_desc *desc) {
    check_cells(call, desc->tiling, desc->cells);
    return amc_tile_layer_add(self, desc);
}

amc_body script_grid_add(script_call *call, amc_controlee self, amc_grid_desc *desc) {
    check_cells(call, desc->tiling, desc->cells);
    return amc_grid_add(self, desc);
}
