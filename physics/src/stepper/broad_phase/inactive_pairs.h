/* The pairs in which neither shape is awake. Each is listed under both of its proxies, so waking or
 * removing a shape costs nothing for the others that rest. */
#ifndef AMC_STEPPER_BROAD_PHASE_INACTIVE_PAIRS_H
#define AMC_STEPPER_BROAD_PHASE_INACTIVE_PAIRS_H

#include "stepper/broad_phase/pair.h"

#include <amc/internal/array.h>

/* A link names one end of a pair: it is twice the pair's place, plus one for end b. The first place
 * is never used, so that zero can end a list. */
typedef uint32_t amc_pair_link;

typedef struct amc_dormant_pair {
    amc_pair pair;
    amc_pair_link previous[2], next[2];
} amc_dormant_pair;

typedef struct amc_dormant_pairs {
    AMC_ARRAY(amc_dormant_pair) all;
    AMC_ARRAY(amc_pair_link) first; /* by proxy, up to its capacity */
    uint32_t spare;                 /* heads the free places, which are linked through `next[0]` */
} amc_dormant_pairs;

/* False when out of memory. */
bool amc_dormant_add(amc_dormant_pairs *dormant, amc_pair pair);
void amc_dormant_remove(amc_dormant_pairs *dormant, amc_pair_link link);
void amc_dormant_free(amc_dormant_pairs *dormant);

static inline amc_pair_link amc_dormant_first(const amc_dormant_pairs *dormant, size_t proxy) {
    return proxy < dormant->first.capacity ? dormant->first.items[proxy] : 0;
}

static inline amc_pair_link amc_dormant_next(const amc_dormant_pairs *dormant, amc_pair_link link) {
    return dormant->all.items[link / 2].next[link % 2];
}

static inline amc_pair *amc_dormant_at(const amc_dormant_pairs *dormant, amc_pair_link link) {
    return &dormant->all.items[link / 2].pair;
}

#endif
