/* Chipmunk's own trees, built so that they come out balanced. */
#ifndef AMC_STEPPER_CHIPMUNK_STOCK_TREES_H
#define AMC_STEPPER_CHIPMUNK_STOCK_TREES_H

#include <chipmunk/chipmunk.h>

/* Points the space at two new trees that hold the shapes of its present spatial indexes. The old
 * ones are then the caller's to free. */
void amc_stock_trees_build(cpSpace *space);

#endif
