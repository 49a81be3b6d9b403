/* Puts pairs in the order in which to solve them: from the ground up, in upright columns. A stack
 * is stiffest when each iteration climbs it, and neighbours are still in the cache when next
 * needed. */
#ifndef AMC_STEPPER_BROAD_PHASE_PAIR_ORDER_H
#define AMC_STEPPER_BROAD_PHASE_PAIR_ORDER_H

#include "stepper/broad_phase/pairs.h"

typedef struct amc_pair_cell {
    uint16_t column, row;
} amc_pair_cell;

typedef struct amc_sorted_pair {
    amc_pair pair;
    uint16_t column;
} amc_sorted_pair;

/* This is the scratch in which the pairs are sorted. */
typedef struct amc_sort_buffers {
    AMC_ARRAY(amc_pair_cell) cells;
    AMC_ARRAY(amc_sorted_pair) by_row;
} amc_sort_buffers;

void amc_sort_buffers_free(amc_sort_buffers *buffers);

/* Sorts the active pairs, if enough have been added since the last sort. Returns false when out of
 * memory. */
bool amc_pairs_sort(amc_pairs *pairs, const amc_proxies *proxies, amc_sort_buffers *buffers,
                    cpVect gravity, uint64_t step);

#endif
