/* Making a chunk's pieces from its cells. */
#ifndef AMC_GRID_PIECES_H
#define AMC_GRID_PIECES_H

#include "grid/grid.h"

/* Makes a chunk's pieces match its cells, unless they do. A piece that comes out the same is kept,
 * so that its contacts go on. When out of memory it returns false, and has changed nothing. */
bool amc_chunk_bring_up_to_date(amc_grid_view *view, amc_cell chunk);

/* Returns whether a point of a grid's collider is on the outline of the whole solid. `surface` is
 * in the body's coordinates. */
bool amc_is_on_outline(const amc_collider *collider, amc_surface surface);

#endif
