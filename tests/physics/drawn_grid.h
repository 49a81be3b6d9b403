/* Grids that tests draw as text. Each has its bottom left corner at the origin. */
#ifndef AMC_TESTS_PHYSICS_DRAWN_GRID_H
#define AMC_TESTS_PHYSICS_DRAWN_GRID_H

#include "rig.h"

/* A cell's value is the index of its letter here. */
#define GRID_LETTERS ".#X/\\_-~o="

enum {
    EMPTY,
    /* These two are alike, but do not merge. */
    BLOCK,
    OTHER_BLOCK,
    RISING,
    FALLING,
    /* This is the lower half of a cell. */
    SLAB,
    /* This is the top quarter of a cell, and is one-way. */
    PLATFORM,
    /* This is a sensor. */
    WATER,
    /* This is a circle that touches the cell's sides. */
    BOULDER,
    /* This is a one-way segment along the top of a cell. */
    WIRE,
    GRID_VALUES
};

/* These are the kinds, of which the first is BLOCK. */
const amc_cell_kind *grid_kinds(void);

/* Adds a grid that has those kinds. The last row is followed by null. */
amc_body add_drawn_grid(amc_material material, const char *const *rows);

/* Adds a grid as add_drawn_grid does, from an array. */
amc_body add_grid(amc_material material, int columns, int rows, const uint32_t *cells);

#define DRAW(...) ((const char *const[]){__VA_ARGS__, NULL})

#endif
