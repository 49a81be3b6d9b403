/* Grids: static bodies whose shapes come from a map of cells. docs/tiles.md is their guide. Call
 * these functions from the main thread.
 *
 * Solid cells merge into outlines, so that nothing catches on the join between two of them.
 * Contacts, hits and movers give a grid's `shape` as the value of the cell that was touched. */
#ifndef AMC_GRID_H
#define AMC_GRID_H

#include <amc/body.h>
#include <amc/tiling.h>

AMC_BEGIN_DECLS

/** A grid has at most this many kinds of cell. */
#define AMC_MAX_CELL_KINDS 65535

/** This says how one kind of cell collides. A zeroed kind is solid, and fills its cell. */
typedef struct amc_cell_kind {
    /** The kind's shapes are `shape`, if it is set, and then `shapes`. They are placed about the
     *  middle of the cell, and may reach past it. With none, the kind fills its cell. */
    amc_shape shape;
    const amc_shape *shapes;
    size_t shape_count;
    /** If either is set, it holds for all of the kind's shapes; see amc_shape. */
    bool sensor, one_way;
    /** If this is set, the kind has no shapes at all, as grass or a sign has none. */
    bool empty;
    /** A shape that has none of its own gets these, which by default are the grid's. */
    const amc_material *material;
    const amc_filter *filter;
} amc_cell_kind;

/** This describes a grid for amc_grid_add. Everything that it points to is copied. */
typedef struct amc_grid_desc {
    amc_tiling tiling;
    /** Each cell has a value here: 0 if it is empty, 1 for the first of the `kinds`, and so on. By
     *  default all are empty. */
    const uint32_t *cells;
    /** By default there is one kind, which is solid. */
    const amc_cell_kind *kinds;
    size_t kind_count;
    amc_material material;
    amc_filter filter;
} amc_grid_desc;

/** Gives a Controlee a static body that is a grid. It fails where amc_body_add would, and if a cell
 *  names no kind. The body can be teleported and removed, but keeps its type and its kinds. */
amc_body amc_grid_add(amc_controlee owner, const amc_grid_desc *desc);

/** Changes a cell, at a cost that does not grow with the grid, and wakes what touches the
 *  pieces that it alters. Queries see the change at once. */
bool amc_grid_set_cell(amc_body grid, amc_cell cell, uint32_t value);

/** Returns the value that a cell was last given. A cell outside the grid is 0, with no error. */
uint32_t amc_grid_cell(amc_body grid, amc_cell cell);

/** Does the same in a physics-thread hook, for this tick. */
uint32_t amc_tick_grid_cell(const amc_tick *tick, amc_body grid, amc_cell cell);

AMC_END_DECLS

#endif
