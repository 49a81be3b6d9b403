/* A grid is a static body that has cells in place of colliders.
 *
 * Its cells are kept in square *chunks*. What collides is a chunk's *pieces*: the parts of its
 * cells, merged into rectangles where they can be, each with the faces that its neighbours leave
 * bare. A piece takes hundreds of times the memory of a cell, so a chunk's are made only when a
 * query or a body first comes near it. They depend on the cells alone, so when that is changes no
 * result.
 *
 * Each thread has its own *view* of the cells and the pieces. The main thread changes its view at
 * once, and sends the change to the physics thread as a command. Only that thread's pieces have
 * Chipmunk shapes; see tick/grids.h.
 *
 * Whatever grows with the map is in sparse arrays, which snapshots share. Pieces are ordinary
 * state. */
#ifndef AMC_GRID_GRID_H
#define AMC_GRID_GRID_H

#include "grid/kinds.h"
#include "stepper/chipmunk/faces.h"

#include <amc/internal/list.h>
#include <amc/internal/sparse_array.h>
#include <amc/internal/tiling.h>

/* A chunk's cells are one leaf of a sparse array. */
enum { AMC_CHUNK_SIDE = AMC_LEAF_SIDE };

typedef struct amc_piece {
    /* This comes first, so that a grid's collider leads to its piece. It is in the body's
     * coordinates, and its points and the faces follow this struct in its block. */
    amc_collider collider;
    const amc_cell_part *part;
    /* The piece is made from this cell, and perhaps from others to its right and below it. */
    amc_cell cell;
    amc_bounds bounds;
    /* Only a piece that `is_faced` has any. */
    amc_face_list faces;
    struct amc_piece *next;
} amc_piece;

typedef struct amc_chunk {
    /* These are in order of their cells, and then of their parts. */
    amc_piece *pieces;
    /* The kinds that its cells have ever had have these categories among them. */
    uint32_t categories;
    /* The pieces match the cells. */
    bool is_current;
    /* The chunk has been put in the space. */
    bool is_in_space;
    /* It has changed since then, and is among the grid's `changed_chunks`. */
    bool is_changed;
} amc_chunk;

typedef struct amc_grid_view {
    const struct amc_grid *grid;
    /* The items of the first are uint16_t, and those of the second amc_chunk. */
    amc_sparse_array cells, chunks;
    /* These pieces are out of date, but still have shapes in the space. */
    amc_piece *replaced;
    /* These cover the kinds that any cell has ever had, so that an unused kind slows no search. */
    amc_vec2 reach;
    uint32_t categories;
} amc_grid_view;

typedef struct amc_grid {
    /* This first group of fields is constant. */
    amc_heap *heap;
    amc_tiling tiling;
    amc_grid_kinds *kinds;
    int chunk_columns, chunk_rows;
    /* This box, in the body's coordinates, holds all pieces that the grid can ever have. */
    amc_bounds bounds;
    /* Gaps and steps that are smaller than this many units are taken for slips of the hand. */
    double tolerance;
    /* A piece's neighbours are looked for among the parts that reach at most so far from their own
     * cells, so that one huge kind does not slow all the others. */
    amc_vec2 neighbour_reach;
    /* No face `runs_on` for more than this many units. */
    double longest_run;

    /* This belongs to the main thread. */
    amc_grid_view frame;

    /* The fields from here on belong to the physics thread. */
    amc_grid_view tick;
    struct amc_shared_body *body;
    /* This is its place in the physics world's list of grids. */
    amc_link link;
    /* As this step began, it had this place, and this box of the world held all of its cells. */
    amc_basis basis;
    amc_bounds world_bounds;
    /* A shape's user data is the index of its piece here. The null ones are listed as free. */
    AMC_ARRAY(amc_piece *) in_space;
    AMC_ARRAY(uint32_t) free_indexes;
    AMC_ARRAY(amc_cell) changed_chunks;
    /* These pieces' shapes leave the space in this step, and the pieces are freed after it. */
    amc_piece *leaving;
    bool is_listened_to;
} amc_grid;

/* Checks a descriptor, and makes a grid of it. On failure it logs an error and returns null. */
amc_grid *amc_grid_new(const char *function, amc_heap *heap, const amc_grid_desc *desc, double slop,
                       bool has_substeps);

/* Frees a grid that is in no space, or does nothing with null. */
void amc_grid_free(amc_grid *grid);

/* Frees a list of pieces, and their shapes. */
void amc_pieces_free(amc_piece *first);

bool amc_check_cell_value(const char *function, const amc_grid *grid, uint32_t value);

/* Returns 0 for a cell outside the grid. */
uint16_t amc_grid_view_get(const amc_grid_view *view, amc_cell cell);

/* Changes a cell of the grid, and marks the chunks that amc_chunks_affected_by gives as out of
 * date. When out of memory it returns false, and has changed nothing. */
bool amc_grid_view_set(amc_grid_view *view, amc_cell cell, uint16_t value);

/* Chunks are numbered by column and row, as cells are. Boxes here are in the body's coordinates. */

/* Returns the chunks whose pieces may overlap a box. */
amc_cell_range amc_chunks_in(const amc_grid_view *view, amc_bounds box);

/* Returns the chunks whose pieces may depend on a cell. */
amc_cell_range amc_chunks_affected_by(const amc_grid_view *view, amc_cell cell);

/* Returns a box that holds all pieces of some chunks. */
amc_bounds amc_bounds_of_chunks(const amc_grid_view *view, amc_cell_range chunks);

/* This is amc_grid_view_get for a cell that the grid has. */
static inline uint16_t amc_grid_view_value(const amc_grid_view *view, amc_cell cell) {
    const uint16_t *cells = amc_sparse_read(&view->cells, cell);
    return cells ? cells[amc_index_in_leaf(cell)] : 0;
}

static inline amc_cell amc_first_cell_of(amc_cell chunk) {
    return (amc_cell){chunk.column * AMC_CHUNK_SIDE, chunk.row * AMC_CHUNK_SIDE};
}

/* The result is out of date once any chunk of the view has been changed. */
static inline const amc_chunk *amc_chunk_at(const amc_grid_view *view, amc_cell chunk) {
    static const amc_chunk untouched;
    const amc_chunk *leaf = amc_sparse_read(&view->chunks, chunk);
    return leaf ? &leaf[amc_index_in_leaf(chunk)] : &untouched;
}

/* The result stays put until the next snapshot or restore. It is null when out of memory. */
static inline amc_chunk *amc_chunk_to_change(amc_grid_view *view, amc_cell chunk) {
    amc_chunk *leaf = amc_sparse_write(&view->chunks, chunk);
    return leaf ? &leaf[amc_index_in_leaf(chunk)] : NULL;
}

static inline size_t amc_grid_shape_count(const amc_grid *grid) {
    return grid->in_space.count - grid->free_indexes.count;
}

#endif
