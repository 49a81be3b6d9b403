/* The pairs in which neither shape is awake.
 *
 * A step does not visit these. Each is in two doubly linked lists, one for each of its proxies, so
 * waking or removing a shape costs nothing for the other shapes that rest. */
#ifndef AMC_STEPPER_BROAD_PHASE_INACTIVE_PAIRS_H
#define AMC_STEPPER_BROAD_PHASE_INACTIVE_PAIRS_H

#include "stepper/broad_phase/pair.h"

#include <amc/internal/array.h>

/* A link names one end of a pair: it is twice the pair's index, plus one for end b. Index zero is
 * never used, so that a zero link can end a list. */
typedef uint32_t amc_pair_link;

typedef struct amc_inactive_pair {
    amc_pair pair;
    amc_pair_link previous[2], next[2];
} amc_inactive_pair;

typedef struct amc_inactive_pairs {
    AMC_ARRAY(amc_inactive_pair) all;
    /* This holds the head of each proxy's list. All of its capacity is in use. */
    AMC_ARRAY(amc_pair_link) first;
    /* This heads the list of unused entries, which is linked through `next[0]`. */
    uint32_t first_free;
} amc_inactive_pairs;

/* Returns false when out of memory. */
bool amc_inactive_add(amc_heap *heap, amc_inactive_pairs *inactive, amc_pair pair);
void amc_inactive_remove(amc_inactive_pairs *inactive, amc_pair_link link);
void amc_inactive_free(amc_inactive_pairs *inactive);

static inline amc_pair_link amc_inactive_first(const amc_inactive_pairs *inactive, size_t proxy) {
    return proxy < inactive->first.capacity ? inactive->first.items[proxy] : 0;
}

static inline amc_pair_link amc_inactive_next(const amc_inactive_pairs *inactive,
                                              amc_pair_link link) {
    return inactive->all.items[link / 2].next[link % 2];
}

static inline amc_pair *amc_inactive_at(const amc_inactive_pairs *inactive, amc_pair_link link) {
    return &inactive->all.items[link / 2].pair;
}

#endif
