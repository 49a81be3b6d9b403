/* The values of a tile layer's cells are a sparse array of uint32_t. It has only the leaves in
 * which some cell is not empty. */
#ifndef AMC_TILES_CELLS_H
#define AMC_TILES_CELLS_H

#include <amc/internal/sparse_array.h>

/* Stores a value for each cell of a tiling, or only empty cells if `values` is null. When out of
 * memory it returns false, and `cells` must still be freed. */
bool amc_cells_init(amc_sparse_array *cells, amc_heap *heap, const amc_tiling *tiling,
                    const uint32_t *values);

/* The functions below take a cell that is in the tiling. */

/* When out of memory it returns false and changes nothing. */
bool amc_cells_set(amc_sparse_array *cells, amc_cell cell, uint32_t value);

static inline uint32_t amc_cells_get(const amc_sparse_array *cells, amc_cell cell) {
    const uint32_t *values = amc_sparse_read(cells, cell);
    return values ? values[amc_index_in_leaf(cell)] : 0;
}

/* Returns the side of the branch or leaf that holds an empty cell, if all of that is empty, and
 * otherwise 1. */
static inline int amc_cells_empty_side(const amc_sparse_array *cells, amc_cell cell) {
    if (!*amc_branch_at(cells, cell)) return AMC_BRANCH_SIDE;
    return amc_sparse_read(cells, cell) ? 1 : AMC_LEAF_SIDE;
}

#endif
