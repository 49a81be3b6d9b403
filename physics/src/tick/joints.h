/* Joints, as Chipmunk's constraints. */
#ifndef AMC_TICK_JOINTS_H
#define AMC_TICK_JOINTS_H

#include <chipmunk/chipmunk.h>

#include <stdbool.h>

/* Returns whether a constraint has a body that it can move. Chipmunk aborts on one that has not. */
bool amc_constraint_is_solvable(const cpConstraint *constraint);

#endif
