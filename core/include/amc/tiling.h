/* Tilings, which say where the cells of a map are. A tile layer draws on one, and a grid collides
 * on one. Points are in the coordinates of the Controlee that has the layer or the grid, with y up.
 * These functions need no Application, and work on any thread. */
#ifndef AMC_TILING_H
#define AMC_TILING_H

#include <amc/geometry.h>

AMC_BEGIN_DECLS

/** A tiling has at most this many columns, and this many rows. */
#define AMC_MAX_TILING_SIDE 65536
/** A tiling has at most this many cells, which is 8,192 by 8,192. */
#define AMC_MAX_CELLS 67108864

/** This names one cell. Columns count from the left and rows from the top, both from 0. */
typedef struct amc_cell {
    int column, row;
} amc_cell;

typedef enum amc_orientation {
    /** The cells are rectangles. */
    AMC_ORTHOGONAL,
    /** The cells are diamonds. Columns run down to the right, and rows down to the left. */
    AMC_ISOMETRIC,
    /** The cells are diamonds or hexagons, and every other row is half a cell to the right. */
    AMC_STAGGERED_ROWS,
    /** The cells are diamonds or hexagons, and every other column is half a cell lower. */
    AMC_STAGGERED_COLUMNS
} amc_orientation;

/** This lays out cells. The origin is the top left corner of the box round cell (0, 0), before any
 *  stagger. An array of cells goes row by row from the top, as text does. */
typedef struct amc_tiling {
    int columns, rows;
    /** The box round a cell has this size, from 0.01 to 1e4 units. The default is 1 by 1. */
    amc_vec2 cell_size;
    amc_orientation orientation;
    /** Staggered cells are hexagons if this is given. It is the length of the two sides that are
     *  upright in staggered rows, or level in staggered columns. */
    double hexagon_side;
    /** If this is set, the even rows or columns are staggered, in place of the odd ones. */
    bool stagger_even;
} amc_tiling;

/** Returns the middle of a cell, which need not be within the columns and rows. */
amc_vec2 amc_cell_center(amc_tiling tiling, amc_cell cell);

/** Returns the cell that holds a point, which need not be within the columns and rows. */
amc_cell amc_cell_at(amc_tiling tiling, amc_vec2 point);

AMC_END_DECLS

#endif
