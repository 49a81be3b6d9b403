/* A grid's kinds of cell, checked and traced. They are constant, and both threads read them.
 * The struct is a resource, and its arrays are scratch. */
#ifndef AMC_GRID_KINDS_H
#define AMC_GRID_KINDS_H

#include "body/collider.h"

#include <amc/grid.h>
#include <amc/internal/array.h>

/* A part is one convex shape of a kind, about the middle of its cell. A chain is a part for each of
 * its links. */
typedef struct amc_cell_part {
    /* Its `shape_number` is the value of the cells that have this kind. */
    amc_collider collider;
    amc_material material;
    amc_bounds bounds;
} amc_cell_part;

typedef struct amc_grid_kind {
    uint32_t first_part, part_count;
    /* Its one part is an upright rectangle as wide as its cell, or as high. So a row of such cells,
     * or a column, is one rectangle too. */
    bool merges_across, merges_down;
    /* No part reaches further than this from the middle of its cell, along either axis. */
    amc_vec2 reach;
    /* The parts have these categories among them. */
    uint32_t categories;
} amc_grid_kind;

typedef struct amc_grid_kinds {
    /* These are indexed by a cell's value, so the first is empty. */
    AMC_ARRAY(amc_grid_kind) all;
    AMC_ARRAY(amc_cell_part) parts;
    AMC_ARRAY(amc_vec2) points;
    /* This is the furthest reach of any kind, whether a cell has it or not. */
    amc_vec2 reach;
    /* The solid parts and the sensors have these categories among them. */
    uint32_t solid_categories, sensor_categories;
    bool any_elastic;
} amc_grid_kinds;

static inline amc_vec2 amc_further_reach(amc_vec2 a, amc_vec2 b) {
    return amc_v2(a.x > b.x ? a.x : b.x, a.y > b.y ? a.y : b.y);
}

/* `tiling` must have been checked. On failure this logs an error and returns null. amc_free frees
 * the result. */
amc_grid_kinds *amc_grid_kinds_new(const char *function, amc_heap *heap, const amc_grid_desc *desc,
                                   const amc_tiling *tiling);

#endif
