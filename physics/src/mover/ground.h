/* Finding the ground under a mover, and walking on it. */
#ifndef AMC_MOVER_GROUND_H
#define AMC_MOVER_GROUND_H

#include "mover/move.h"

/* Lowers the mover on to ground that is at most `reach` below it, and returns that. If there is
 * none, the mover stays where it is. */
amc_block amc_step_down(amc_move *move, double reach);

/* Moves the mover so far along the ground, towards `right` if that is positive, and sets its
 * `ground` to what it then stands on, if anything. */
void amc_walk(amc_move *move, double distance);

/* Returns whether a mover that stands against something could step on to it. `side` is positive if
 * that is towards `right`. */
bool amc_could_climb(const amc_move *move, double side);

#endif
