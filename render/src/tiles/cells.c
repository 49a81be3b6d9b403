#include "tiles/cells.h"

#include <SDL_stdinc.h>
#include <string.h>

static bool is_empty(const amc_cell_chunk *chunk) {
    static const amc_cell_chunk empty;
    return memcmp(chunk, &empty, sizeof empty) == 0;
}

static void free_block_if_empty(amc_cell_block **block) {
    if ((*block)->chunk_count) return;
    amc_free(*block);
    *block = NULL;
}

/* Returns the chunk that holds a cell, and adds it if need be. Returns null when out of memory. */
static amc_cell_chunk *find_or_add_chunk(amc_cells *cells, amc_cell cell) {
    amc_cell_block **block = amc_cells_block(cells, cell);
    if (!*block) *block = amc_allocate(cells->heap, sizeof **block);
    if (!*block) return NULL;
    amc_cell_chunk **chunk = amc_block_chunk(*block, cell);
    if (*chunk) return *chunk;
    *chunk = amc_allocate(cells->heap, sizeof **chunk);
    if (!*chunk) {
        free_block_if_empty(block);
        return NULL;
    }
    (*block)->chunk_count++;
    cells->chunk_count++;
    return *chunk;
}

static void remove_chunk(amc_cells *cells, amc_cell cell) {
    amc_cell_block **block = amc_cells_block(cells, cell);
    amc_cell_chunk **chunk = amc_block_chunk(*block, cell);
    amc_free(*chunk);
    *chunk = NULL;
    (*block)->chunk_count--;
    cells->chunk_count--;
    free_block_if_empty(block);
}

/* Stores the chunk whose top left cell is `first`, from the values of the whole tiling. */
static bool copy_chunk(amc_cells *cells, const amc_tiling *tiling, const uint32_t *values,
                       amc_cell first) {
    amc_cell_chunk copy = {0};
    size_t columns = (size_t)SDL_min(tiling->columns - first.column, AMC_CHUNK_SIDE);
    int rows = SDL_min(tiling->rows - first.row, AMC_CHUNK_SIDE);
    for (int row = 0; row < rows; row++) {
        memcpy(copy.values[row],
               &values[(ptrdiff_t)(first.row + row) * tiling->columns + first.column],
               columns * sizeof *values);
    }
    if (is_empty(&copy)) return true;
    amc_cell_chunk *chunk = find_or_add_chunk(cells, first);
    if (chunk) *chunk = copy;
    return chunk != NULL;
}

bool amc_cells_init(amc_cells *cells, amc_heap *heap, const amc_tiling *tiling,
                    const uint32_t *values) {
    *cells = (amc_cells){.heap = heap,
                         .block_columns = (uint32_t)(tiling->columns - 1) / AMC_BLOCK_SIDE + 1,
                         .block_rows = (uint32_t)(tiling->rows - 1) / AMC_BLOCK_SIDE + 1};
    cells->blocks =
        amc_allocate(heap, sizeof(amc_cell_block *) * cells->block_columns * cells->block_rows);
    if (!cells->blocks) return false;
    for (int row = 0; values && row < tiling->rows; row += AMC_CHUNK_SIDE) {
        for (int column = 0; column < tiling->columns; column += AMC_CHUNK_SIDE) {
            if (!copy_chunk(cells, tiling, values, (amc_cell){column, row})) return false;
        }
    }
    return true;
}

static void free_block(amc_cell_block *block) {
    for (int row = 0; block && row < AMC_CHUNKS_ACROSS; row++) {
        for (int column = 0; column < AMC_CHUNKS_ACROSS; column++)
            amc_free(block->chunks[row][column]);
    }
    amc_free(block);
}

void amc_cells_free(amc_cells *cells) {
    for (uint32_t i = 0; cells->blocks && i < cells->block_columns * cells->block_rows; i++)
        free_block(cells->blocks[i]);
    amc_free((void *)cells->blocks);
    *cells = (amc_cells){0};
}

bool amc_cells_set(amc_cells *cells, amc_cell cell, uint32_t value) {
    if (amc_cells_get(cells, cell) == value) return true;
    amc_cell_chunk *chunk = find_or_add_chunk(cells, cell);
    if (!chunk) return false;
    *amc_chunk_value(chunk, cell) = value;
    if (!value && is_empty(chunk)) remove_chunk(cells, cell);
    return true;
}
