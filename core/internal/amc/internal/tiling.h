/* What tile layers and grids both need of a tiling. */
#ifndef AMC_INTERNAL_TILING_H
#define AMC_INTERNAL_TILING_H

#include <amc/tiling.h>

AMC_BEGIN_DECLS

enum { AMC_MAX_CELL_CORNERS = 6 };

/* This is the cells from `first` to `last`, both included. It is empty if `last` is the lesser on
 * either axis. */
typedef struct amc_cell_range {
    amc_cell first, last;
} amc_cell_range;

/* Fills in the defaults of a descriptor's tiling. It logs an error and returns false if that is not
 * allowed. The other functions here take a tiling that has passed. */
bool amc_check_tiling(const char *function, amc_tiling *tiling);

static inline bool amc_tiling_has(const amc_tiling *tiling, amc_cell cell) {
    return cell.column >= 0 && cell.column < tiling->columns && cell.row >= 0 &&
           cell.row < tiling->rows;
}

/* Logs an error and returns false if the tiling has no such cell. */
bool amc_check_cell(const char *function, const amc_tiling *tiling, amc_cell cell);

/* Gives a cell's corners about its middle, counter-clockwise, and returns how many there are. */
uint32_t amc_cell_corners(const amc_tiling *tiling, amc_vec2 corners[AMC_MAX_CELL_CORNERS]);

/* Returns a range of the tiling's cells that has each one whose middle is in a box. In an isometric
 * tiling, the range also has the cells off each side of the box. */
amc_cell_range amc_cells_centered_in(const amc_tiling *tiling, amc_bounds box);

AMC_END_DECLS

#endif
