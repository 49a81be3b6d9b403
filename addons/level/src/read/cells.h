/* Reads the cells of a tile layer, in any encoding. */
#ifndef AMC_LEVEL_READ_CELLS_H
#define AMC_LEVEL_READ_CELLS_H

#include "read/node.h"

/** Fills in the chunks and the bounds of a layer. */
void amc_read_cells(const amc_node *node, const amc_map *map, amc_map_layer *layer);

/** Fails if a map or a layer of this size would be past the limits of amc/tiling.h. */
bool amc_check_cell_counts(const amc_node *node, int64_t columns, int64_t rows);

#endif
