#include "tiles/cells.h"

#include <SDL_stdinc.h>
#include <string.h>

/* Stores the leaf whose top left cell is `first`, from the values of the whole tiling. */
static bool copy_leaf(amc_sparse_array *cells, const amc_tiling *tiling, const uint32_t *values,
                      amc_cell first) {
    static const uint32_t empty[AMC_LEAF_ITEMS];
    uint32_t copy[AMC_LEAF_SIDE][AMC_LEAF_SIDE] = {0};
    size_t columns = (size_t)SDL_min(tiling->columns - first.column, AMC_LEAF_SIDE);
    int rows = SDL_min(tiling->rows - first.row, AMC_LEAF_SIDE);
    for (int row = 0; row < rows; row++) {
        memcpy(copy[row], &values[(ptrdiff_t)(first.row + row) * tiling->columns + first.column],
               columns * sizeof *values);
    }
    if (memcmp(copy, empty, sizeof empty) == 0) return true;
    uint32_t *leaf = amc_sparse_write(cells, first);
    if (leaf) memcpy(leaf, copy, cells->leaf_bytes);
    return leaf != NULL;
}

bool amc_cells_init(amc_sparse_array *cells, amc_heap *heap, const amc_tiling *tiling,
                    const uint32_t *values) {
    if (!amc_sparse_init(cells, heap, tiling->columns, tiling->rows, sizeof *values)) return false;
    for (int row = 0; values && row < tiling->rows; row += AMC_LEAF_SIDE) {
        for (int column = 0; column < tiling->columns; column += AMC_LEAF_SIDE) {
            if (!copy_leaf(cells, tiling, values, (amc_cell){column, row})) return false;
        }
    }
    return true;
}

bool amc_cells_set(amc_sparse_array *cells, amc_cell cell, uint32_t value) {
    if (amc_cells_get(cells, cell) == value) return true;
    uint32_t *values = amc_sparse_write(cells, cell);
    if (!values) return false;
    values[amc_index_in_leaf(cell)] = value;
    if (!value) amc_sparse_prune(cells, cell);
    return true;
}
