/* The broad phase. Two shapes form a pair exactly while their loose boxes overlap, unless both are
 * static or they share a body. So a pair is new when its `paired` boxes did not overlap, and no
 * table is needed to tell. Every arbiter of the space belongs to one pair. */
#ifndef AMC_STEPPER_PAIRS_H
#define AMC_STEPPER_PAIRS_H

#include "proxies.h"

typedef struct amc_pair {
    uint32_t a, b;      /* proxies, in the order of the arbiter's shapes */
    cpArbiter *arbiter; /* or null; dangles once either shape is gone */
} amc_pair;

typedef AMC_ARRAY(amc_pair) amc_pair_list;

/* Room for pair_order.c to work in. */
typedef struct amc_pair_cell {
    uint16_t strip, floor;
} amc_pair_cell;

typedef struct amc_sorted_pair {
    amc_pair pair;
    uint16_t strip;
} amc_sorted_pair;

typedef struct amc_pairs {
    amc_pair_list active;
    amc_pair_list dormant; /* neither shape is awake, so steps pass them by */
    size_t unsorted;       /* appended to `active` since it was last put in order */
    AMC_ARRAY(amc_pair_cell) cells;
    AMC_ARRAY(amc_sorted_pair) by_floor;

    /* What one step hands to the narrow phase. */
    AMC_ARRAY(uint32_t) close;     /* in `active`: those that may touch, or have an arbiter */
    AMC_ARRAY(cpArbiter *) lapsed; /* of pairs that are no more */
} amc_pairs;

/* Each of these returns false when out of memory, after which the pairs can only be freed. */

/* Takes up the dormant pairs whose shapes have woken or changed. The space is not locked. */
bool amc_pairs_rouse(amc_pairs *pairs, amc_proxies *proxies);

/* Adds the pairs that the changed proxies have come to form. */
bool amc_pairs_find(amc_pairs *pairs, const amc_proxies *proxies);

/* Drops the pairs that have come apart, and fills `close` and `lapsed`. */
bool amc_pairs_sift(amc_pairs *pairs, const amc_proxies *proxies);

void amc_pairs_free(amc_pairs *pairs);

static inline bool amc_pair_holds(const amc_proxy *a, const amc_proxy *b) {
    return amc_box_overlaps(a->loose, b->loose) && (a->role | b->role) != AMC_ROLE_STATIC;
}

#endif
