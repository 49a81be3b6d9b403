#include "grid/grid.h"

#include "stepper/chipmunk/objects.h"

#include <amc/internal/error.h>

#include <string.h>

/* The tolerance is the lesser of this share of a cell, and this many slops. */
static const double TOLERANCE_IN_CELLS = 0.02, TOLERANCE_IN_SLOPS = 4;
static const double MAX_NEIGHBOUR_REACH_IN_CELLS = 2, LONGEST_RUN_IN_CELLS = 4;

/* The cell is in the grid, and unsigned division is the quicker. */
static amc_cell chunk_of(amc_cell cell) {
    return (amc_cell){(int)((uint32_t)cell.column / AMC_CHUNK_SIDE),
                      (int)((uint32_t)cell.row / AMC_CHUNK_SIDE)};
}

/* Stores the values of `count` cells that follow each other in a row of one chunk. When out of
 * memory it returns false, and has changed nothing. */
static bool store(amc_grid_view *view, amc_cell first, const uint32_t *values, int count) {
    amc_chunk *chunk = amc_chunk_to_change(view, chunk_of(first));
    uint16_t *cells = chunk ? amc_sparse_write(&view->cells, first) : NULL;
    if (!cells) return false;
    cells += amc_index_in_leaf(first);
    uint32_t last_kind = 0;
    for (int i = 0; i < count; i++) {
        cells[i] = (uint16_t)values[i];
        if (!values[i] || values[i] == last_kind) continue;
        last_kind = values[i];
        const amc_grid_kind *kind = &view->grid->kinds->all.items[values[i]];
        chunk->categories |= kind->categories;
        view->categories |= kind->categories;
        view->reach = amc_further_reach(view->reach, kind->reach);
    }
    return true;
}

bool amc_check_cell_value(const char *function, const amc_grid *grid, uint32_t value) {
    return value < grid->kinds->all.count ||
           amc_refuse(function, "value is %u, but the grid's last kind is %zu", value,
                      grid->kinds->all.count - 1);
}

/* Checks and stores a descriptor's cells from `first` to the end of that row of its chunk. */
static bool fill_run(const char *function, amc_grid *grid, amc_cell first, const uint32_t *values) {
    int left = grid->tiling.columns - first.column;
    int count = left < AMC_CHUNK_SIDE ? left : AMC_CHUNK_SIDE;
    uint32_t any = 0;
    for (int i = 0; i < count; i++) {
        if (values[i] >= grid->kinds->all.count)
            return amc_refuse(function, "cell (%d, %d) is %u, but the grid's last kind is %zu",
                              first.column + i, first.row, values[i], grid->kinds->all.count - 1);
        any |= values[i];
    }
    return !any || store(&grid->frame, first, values, count) || amc_out_of_memory(function);
}

static bool fill_frame_view(const char *function, amc_grid *grid, const uint32_t *cells) {
    for (int row = 0; row < grid->tiling.rows; row++, cells += grid->tiling.columns) {
        for (int column = 0; column < grid->tiling.columns; column += AMC_CHUNK_SIDE) {
            if (!fill_run(function, grid, (amc_cell){column, row}, cells + column)) return false;
        }
    }
    return true;
}

static bool copy_leaves(amc_sparse_array *to, const amc_sparse_array *from, int columns, int rows) {
    for (int row = 0; row < rows; row += AMC_LEAF_SIDE) {
        for (int column = 0; column < columns; column += AMC_LEAF_SIDE) {
            const void *leaf = amc_sparse_read(from, (amc_cell){column, row});
            if (!leaf) continue;
            void *copy = amc_sparse_write(to, (amc_cell){column, row});
            if (!copy) return false;
            memcpy(copy, leaf, from->leaf_bytes);
        }
    }
    return true;
}

/* The main thread's view has no pieces yet. */
static bool copy_to_tick_view(amc_grid *grid) {
    amc_grid_view *tick = &grid->tick;
    const amc_grid_view *frame = &grid->frame;
    tick->reach = frame->reach;
    tick->categories = frame->categories;
    return copy_leaves(&tick->cells, &frame->cells, grid->tiling.columns, grid->tiling.rows) &&
           copy_leaves(&tick->chunks, &frame->chunks, grid->chunk_columns, grid->chunk_rows);
}

static bool init_view(amc_grid_view *view, const amc_grid *grid) {
    view->grid = grid;
    return amc_sparse_init(&view->cells, grid->heap, grid->tiling.columns, grid->tiling.rows,
                           sizeof(uint16_t)) &&
           amc_sparse_init(&view->chunks, grid->heap, grid->chunk_columns, grid->chunk_rows,
                           sizeof(amc_chunk));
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

static bool make(const char *function, amc_grid *grid, const amc_grid_desc *desc, double slop,
                 bool has_substeps) {
    if (!amc_check_tiling(function, &grid->tiling)) return false;
    grid->kinds = amc_grid_kinds_new(function, grid->heap, desc, &grid->tiling);
    if (!grid->kinds) return false;
    amc_vec2 size = grid->tiling.cell_size, reach = grid->kinds->reach;
    grid->tolerance = fmin(TOLERANCE_IN_CELLS * fmin(size.x, size.y), TOLERANCE_IN_SLOPS * slop);
    grid->neighbour_reach = amc_v2(fmin(reach.x, MAX_NEIGHBOUR_REACH_IN_CELLS * size.x),
                                   fmin(reach.y, MAX_NEIGHBOUR_REACH_IN_CELLS * size.y));
    if (has_substeps && grid->kinds->any_elastic)
        grid->longest_run = LONGEST_RUN_IN_CELLS * fmax(size.x, size.y);
    amc_cell last = {grid->tiling.columns - 1, grid->tiling.rows - 1};
    grid->bounds = bounds_of_cells(&grid->tiling, (amc_cell_range){{0, 0}, last}, reach);
    grid->chunk_columns = (grid->tiling.columns + AMC_CHUNK_SIDE - 1) / AMC_CHUNK_SIDE;
    grid->chunk_rows = (grid->tiling.rows + AMC_CHUNK_SIDE - 1) / AMC_CHUNK_SIDE;

    if (!init_view(&grid->frame, grid) || !init_view(&grid->tick, grid))
        return amc_out_of_memory(function);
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
    for (int row = 0; view->chunks.leaf_count && row < view->grid->chunk_rows; row++) {
        for (int column = 0; column < view->grid->chunk_columns; column++)
            amc_pieces_free(amc_chunk_at(view, (amc_cell){column, row})->pieces);
    }
    amc_sparse_free(&view->cells);
    amc_sparse_free(&view->chunks);
    amc_pieces_free(view->replaced);
}

void amc_grid_free(amc_grid *grid) {
    if (!grid) return;
    free_view(&grid->frame);
    free_view(&grid->tick);
    amc_array_free(&grid->in_space);
    amc_array_free(&grid->free_indexes);
    amc_array_free(&grid->changed_chunks);
    amc_free(grid->kinds);
    amc_free(grid);
}

uint16_t amc_grid_view_get(const amc_grid_view *view, amc_cell cell) {
    return amc_tiling_has(&view->grid->tiling, cell) ? amc_grid_view_value(view, cell) : 0;
}

static bool mark_out_of_date(amc_grid_view *view, amc_cell_range chunks) {
    for (int row = chunks.first.row; row <= chunks.last.row; row++) {
        for (int column = chunks.first.column; column <= chunks.last.column; column++) {
            if (!amc_chunk_at(view, (amc_cell){column, row})->is_current) continue;
            amc_chunk *chunk = amc_chunk_to_change(view, (amc_cell){column, row});
            if (!chunk) return false;
            chunk->is_current = false;
        }
    }
    return true;
}

/* Marking a chunk changes no result, so that comes before the store, which may fail too. The new
 * kind's reach decides which chunks are marked. */
bool amc_grid_view_set(amc_grid_view *view, amc_cell cell, uint16_t value) {
    amc_vec2 reach = view->reach;
    view->reach = amc_further_reach(reach, view->grid->kinds->all.items[value].reach);
    bool is_set = mark_out_of_date(view, amc_chunks_affected_by(view, cell)) &&
                  store(view, cell, &(uint32_t){value}, 1);
    if (!is_set) view->reach = reach;
    return is_set;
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

amc_bounds amc_bounds_of_chunks(const amc_grid_view *view, amc_cell_range chunks) {
    amc_cell first = amc_first_cell_of(chunks.first);
    amc_cell last = {(chunks.last.column + 1) * AMC_CHUNK_SIDE - 1,
                     (chunks.last.row + 1) * AMC_CHUNK_SIDE - 1};
    return bounds_of_cells(&view->grid->tiling, (amc_cell_range){first, last}, view->reach);
}
