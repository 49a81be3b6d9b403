/* Checks of the broad phase's invariants, for assertions and tests. They allocate nothing. */
#ifndef AMC_STEPPER_BROAD_PHASE_VALIDATE_H
#define AMC_STEPPER_BROAD_PHASE_VALIDATE_H

#include "stepper/broad_phase/pairs.h"

/* Returns whether both trees are balanced and linked both ways, each box covers what is under it,
 * and no node is lost. */
bool amc_forest_is_valid(const amc_forest *forest);

/* Returns whether the forest is valid, and it and every list agree with the proxies. */
bool amc_proxies_are_valid(const amc_proxies *proxies);

/* Returns whether there is a pair for each two proxies that should have one, and in the right list.
 * That holds only from the end of the broad phase until a shape changes. */
bool amc_pairs_are_valid(const amc_pairs *pairs, const amc_proxies *proxies);

#endif
