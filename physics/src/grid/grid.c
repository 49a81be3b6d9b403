#include "grid/grid.h"

#include "stepper/chipmunk/objects.h"

#include <amc/internal/error.h>

#include <string.h>

/* The tolerance is the lesser of this share of a cell, and this many slops. */
static const double TOLERANCE_IN_CELLS = 0.02, TOLERANCE_IN_SLOPS = 4;
static const double MAX_NEIGHBOUR_REACH_IN_CELLS = 2, LONGEST_RUN_IN_CELLS = 4;

enum { CHUNK_BYTES = sizeof(uint16_t) * AMC_CHUNK_SIDE * AMC_CHUNK_SIDE };

static amc_cell chunk_of(amc_cell cell) {
    return (amc_cell){cell.column / AMC_CHUNK_SIDE, cell.row / AMC_CHUNK_SIDE};
}

static size_t index_in_chunk(amc_cell cell) {
    return (size_t)(cell.row % AMC_CHUNK_SIDE) * AMC_CHUNK_SIDE +
           (size_t)(cell.column % AMC_CHUNK_SIDE);
}

static size_t chunk_count(const amc_grid *grid) {
    return (size_t)grid->chunk_columns * (size_t)grid->chunk_rows;
}

static bool store(amc_grid_view *view, amc_cell cell, uint16_t value) {
    amc_chunk *chunk = amc_chunk_at(view, chunk_of(cell));
    if (!chunk->cells) chunk->cells = amc_allocate(view->grid->heap, CHUNK_BYTES);
    if (!chunk->cells) return false;
    chunk->cells[index_in_chunk(cell)] = value;
    const amc_grid_kind *kind = &view->grid->kinds.all.items[value];
    chunk->categories |= kind->categories;
    view->categories |= kind->categories;
    view->reach = amc_further_reach(view->reach, kind->reach);
    return true;
}

bool amc_check_cell_value(const char *function, const amc_grid *grid, uint32_t value) {
    return value < grid->kinds.all.count ||
           amc_refuse(function, "value is %u, but the grid's last kind is %zu", value,
                      grid->kinds.all.count - 1);
}

static bool fill_frame_view(const char *function, amc_grid *grid, const uint32_t *cells) {
    for (int row = 0; row < grid->tiling.rows; row++) {
        for (int column = 0; column < grid->tiling.columns; column++) {
            uint32_t value = *cells++;
            if (value >= grid->kinds.all.count)
                return amc_refuse(function, "cell (%d, %d) is %u, but the grid's last kind is %zu",
                                  column, row, value, grid->kinds.all.count - 1);
            if (value && !store(&grid->frame, (amc_cell){column, row}, (uint16_t)value))
                return amc_out_of_memory(function);
        }
    }
    return true;
}

static bool copy_to_tick_view(amc_grid *grid) {
    grid->tick.reach = grid->frame.reach;
    grid->tick.categories = grid->frame.categories;
    for (size_t i = 0; i < chunk_count(grid); i++) {
        if (!grid->frame.chunks[i].cells) continue;
        uint16_t *cells = grid->tick.chunks[i].cells = amc_allocate(grid->heap, CHUNK_BYTES);
        if (!cells) return false;
        memcpy(cells, grid->frame.chunks[i].cells, CHUNK_BYTES);
        grid->tick.chunks[i].categories = grid->frame.chunks[i].categories;
    }
    return true;
}

static bool make(const char *function, amc_grid *grid, const amc_grid_desc *desc, double slop,
                 bool has_substeps) {
    if (!amc_check_tiling(function, &grid->tiling) ||
        !amc_grid_kinds_make(function, grid->heap, desc, &grid->tiling, &grid->kinds))
        return false;
    amc_vec2 size = grid->tiling.cell_size, reach = grid->kinds.reach;
    grid->tolerance = fmin(TOLERANCE_IN_CELLS * fmin(size.x, size.y), TOLERANCE_IN_SLOPS * slop);
    grid->neighbour_reach = amc_v2(fmin(reach.x, MAX_NEIGHBOUR_REACH_IN_CELLS * size.x),
                                   fmin(reach.y, MAX_NEIGHBOUR_REACH_IN_CELLS * size.y));
    if (has_substeps && grid->kinds.any_elastic)
        grid->longest_run = LONGEST_RUN_IN_CELLS * fmax(size.x, size.y);
    grid->chunk_columns = (grid->tiling.columns + AMC_CHUNK_SIDE - 1) / AMC_CHUNK_SIDE;
    grid->chunk_rows = (grid->tiling.rows + AMC_CHUNK_SIDE - 1) / AMC_CHUNK_SIDE;

    size_t bytes = chunk_count(grid) * sizeof(amc_chunk);
    grid->frame = (amc_grid_view){grid, amc_allocate(grid->heap, bytes)};
    grid->tick = (amc_grid_view){grid, amc_allocate(grid->heap, bytes)};
    if (!grid->frame.chunks || !grid->tick.chunks) return amc_out_of_memory(function);
    return !desc->cells || (fill_frame_view(function, grid, desc->cells) &&
                            (copy_to_tick_view(grid) || amc_out_of_memory(function)));
}

amc_grid *amc_grid_new(const char *function, amc_heap *heap, const amc_grid_desc *desc, double slop,
                       bool has_substeps) {
    amc_grid *grid = amc_allocate(heap, sizeof *grid);
    if (!grid) {
        amc_out_of_memory(function);
        return NULL;
    }
    *grid = (amc_grid){heap, desc->tiling};
    if (make(function, grid, desc, slop, has_substeps)) return grid;
    amc_grid_free(grid);
    return NULL;
}

void amc_pieces_free(amc_piece *first) {
    for (amc_piece *piece; (piece = first);) {
        first = piece->next;
        amc_cp_shape_free(piece->collider.shape);
        amc_free(piece);
    }
}

static void free_view(amc_grid_view *view) {
    for (size_t i = 0; view->chunks && i < chunk_count(view->grid); i++) {
        amc_free(view->chunks[i].cells);
        amc_pieces_free(view->chunks[i].pieces);
    }
    amc_free(view->chunks);
    amc_pieces_free(view->replaced);
}

void amc_grid_free(amc_grid *grid) {
    if (!grid) return;
    free_view(&grid->frame);
    free_view(&grid->tick);
    amc_array_free(&grid->in_space);
    amc_array_free(&grid->free_indexes);
    amc_array_free(&grid->changed_chunks);
    amc_grid_kinds_free(&grid->kinds);
    amc_free(grid);
}

uint16_t amc_grid_view_get(const amc_grid_view *view, amc_cell cell) {
    const amc_tiling *tiling = &view->grid->tiling;
    if (cell.column < 0 || cell.column >= tiling->columns || cell.row < 0 ||
        cell.row >= tiling->rows)
        return 0;
    const uint16_t *cells = amc_chunk_at(view, chunk_of(cell))->cells;
    return cells ? cells[index_in_chunk(cell)] : 0;
}

bool amc_grid_view_set(amc_grid_view *view, amc_cell cell, uint16_t value) {
    if (!store(view, cell, value)) return false;
    amc_cell_range chunks = amc_chunks_affected_by(view, cell);
    for (int row = chunks.first.row; row <= chunks.last.row; row++) {
        for (int column = chunks.first.column; column <= chunks.last.column; column++)
            amc_chunk_at(view, (amc_cell){column, row})->is_current = false;
    }
    return true;
}

amc_cell_range amc_chunks_in(const amc_grid_view *view, amc_bounds box) {
    amc_cell_range cells =
        amc_cells_centered_in(&view->grid->tiling, amc_bounds_widened(box, view->reach));
    if (cells.last.column < cells.first.column || cells.last.row < cells.first.row)
        return (amc_cell_range){{0, 0}, {-1, -1}};
    return (amc_cell_range){chunk_of(cells.first), chunk_of(cells.last)};
}

amc_cell_range amc_chunks_affected_by(const amc_grid_view *view, amc_cell cell) {
    const amc_grid *grid = view->grid;
    amc_vec2 center = amc_cell_center(grid->tiling, cell);
    amc_bounds parts = amc_bounds_widened((amc_bounds){center, center}, grid->neighbour_reach);
    return amc_chunks_in(view, amc_bounds_grown(parts, grid->longest_run + 2 * grid->tolerance));
}

static amc_bounds bounds_of_cells(const amc_tiling *tiling, amc_cell_range cells, amc_vec2 reach) {
    amc_bounds centers = amc_bounds_between(amc_cell_center(*tiling, cells.first),
                                            amc_cell_center(*tiling, cells.last));
    if (tiling->orientation == AMC_ISOMETRIC) {
        centers.min.x = amc_cell_center(*tiling, (amc_cell){cells.first.column, cells.last.row}).x;
        centers.max.x = amc_cell_center(*tiling, (amc_cell){cells.last.column, cells.first.row}).x;
    } else if (tiling->orientation != AMC_ORTHOGONAL) {
        centers = amc_bounds_widened(centers, amc_vec2_scale(tiling->cell_size, 0.5));
    }
    return amc_bounds_widened(centers, reach);
}

amc_bounds amc_bounds_of_chunks(const amc_grid_view *view, amc_cell_range chunks) {
    amc_cell first = {chunks.first.column * AMC_CHUNK_SIDE, chunks.first.row * AMC_CHUNK_SIDE};
    amc_cell last = {(chunks.last.column + 1) * AMC_CHUNK_SIDE - 1,
                     (chunks.last.row + 1) * AMC_CHUNK_SIDE - 1};
    return bounds_of_cells(&view->grid->tiling, (amc_cell_range){first, last}, view->reach);
}

amc_bounds amc_bounds_of_grid(const amc_grid *grid) {
    amc_cell last = {grid->tiling.columns - 1, grid->tiling.rows - 1};
    return bounds_of_cells(&grid->tiling, (amc_cell_range){{0, 0}, last}, grid->kinds.reach);
}
