/* Puts pairs in the order in which to solve them: from the ground up, in upright strips. A stack is
 * stiffest when each iteration climbs it, and neighbours are still in the cache when next needed.
 */
#ifndef AMC_STEPPER_BROAD_PHASE_PAIR_ORDER_H
#define AMC_STEPPER_BROAD_PHASE_PAIR_ORDER_H

#include "stepper/broad_phase/pairs.h"

/* Sorts the active pairs, if enough have been added since the last time. False when out of memory.
 */
bool amc_pairs_order(amc_pairs *pairs, const amc_proxies *proxies, cpVect gravity, uint64_t step);

#endif
