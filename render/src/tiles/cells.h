/* The values of a tile layer's cells, stored sparsely.
 *
 * A *chunk* is 16 by 16 cells, and a *block* is 16 by 16 chunks. Either exists only while it has a
 * cell that is not empty. They are state, in allocations of their own that only a change to a cell
 * writes to. */
#ifndef AMC_TILES_CELLS_H
#define AMC_TILES_CELLS_H

#include <amc/internal/heap.h>
#include <amc/tiling.h>

/* The sides are in cells. */
enum {
    AMC_CHUNK_SIDE = 16,
    AMC_CHUNK_CELLS = AMC_CHUNK_SIDE * AMC_CHUNK_SIDE,
    AMC_CHUNKS_ACROSS = 16,
    AMC_BLOCK_SIDE = AMC_CHUNK_SIDE * AMC_CHUNKS_ACROSS
};

typedef struct amc_cell_chunk {
    uint32_t values[AMC_CHUNK_SIDE][AMC_CHUNK_SIDE];
} amc_cell_chunk;

typedef struct amc_cell_block {
    amc_cell_chunk *chunks[AMC_CHUNKS_ACROSS][AMC_CHUNKS_ACROSS];
    uint32_t chunk_count;
} amc_cell_block;

typedef struct amc_cells {
    amc_heap *heap;
    /* The blocks go row by row, and an empty one is null. */
    amc_cell_block **blocks;
    uint32_t block_columns, block_rows, chunk_count;
} amc_cells;

/* Stores a value for each cell of a tiling, or only empty cells if `values` is null. When out of
 * memory it returns false, and `cells` must still be freed. */
bool amc_cells_init(amc_cells *cells, amc_heap *heap, const amc_tiling *tiling,
                    const uint32_t *values);

void amc_cells_free(amc_cells *cells);

/* The functions below take a cell that is in the tiling. */

/* When out of memory it returns false and changes nothing. */
bool amc_cells_set(amc_cells *cells, amc_cell cell, uint32_t value);

static inline amc_cell_block **amc_cells_block(const amc_cells *cells, amc_cell cell) {
    return &cells->blocks[(uint32_t)cell.row / AMC_BLOCK_SIDE * cells->block_columns +
                          (uint32_t)cell.column / AMC_BLOCK_SIDE];
}

static inline amc_cell_chunk **amc_block_chunk(amc_cell_block *block, amc_cell cell) {
    return &block->chunks[(uint32_t)cell.row % AMC_BLOCK_SIDE / AMC_CHUNK_SIDE]
                         [(uint32_t)cell.column % AMC_BLOCK_SIDE / AMC_CHUNK_SIDE];
}

static inline uint32_t *amc_chunk_value(amc_cell_chunk *chunk, amc_cell cell) {
    return &chunk->values[(uint32_t)cell.row % AMC_CHUNK_SIDE]
                         [(uint32_t)cell.column % AMC_CHUNK_SIDE];
}

static inline uint32_t amc_cells_get(const amc_cells *cells, amc_cell cell) {
    amc_cell_block *block = *amc_cells_block(cells, cell);
    amc_cell_chunk *chunk = block ? *amc_block_chunk(block, cell) : NULL;
    return chunk ? *amc_chunk_value(chunk, cell) : 0;
}

/* Returns the side of the block or chunk that holds an empty cell, if all of that is empty, and
 * otherwise 1. */
static inline int amc_cells_empty_side(const amc_cells *cells, amc_cell cell) {
    amc_cell_block *block = *amc_cells_block(cells, cell);
    if (!block) return AMC_BLOCK_SIDE;
    return *amc_block_chunk(block, cell) ? 1 : AMC_CHUNK_SIDE;
}

#endif
