/* The cells of a tile layer while its level runs. */
#ifndef AMC_LEVEL_CELLS_H
#define AMC_LEVEL_CELLS_H

#include "level.h"

/** Returns the data for the Controlee of a tile layer. */
amc_data amc_cells_data(const amc_level_cells *cells);

/** This is the `cleanup` of a Controlee that has such data. */
void amc_cells_cleanup(amc_controlee layer);

/** Tells whether any cell of a tile layer collides as the map has it. It fails, with an error, if a
 *  grid could not hold one of them. */
bool amc_cells_check(const char *function, const amc_level *level, const amc_level_cells *cells,
                     bool *collide);

/** Gives the Controlee of a tile layer a grid of the cells as the map has them. It logs an error if
 *  it fails. */
bool amc_cells_add_grid(const char *function, const amc_level *level, const amc_level_part *layer);

#endif
