/* The broad phase. Two shapes form a pair exactly while their loose boxes overlap, unless both are
 * static or they share a body. So a pair is new when its `paired` boxes did not overlap, and no
 * table is needed to tell. Every arbiter of the space belongs to one pair, or is `unpaired`.
 *
 * Two shapes that were touching when they became static stay a dormant pair, since Chipmunk does
 * not end their contact. */
#ifndef AMC_STEPPER_BROAD_PHASE_PAIRS_H
#define AMC_STEPPER_BROAD_PHASE_PAIRS_H

#include "stepper/broad_phase/inactive_pairs.h"
#include "stepper/broad_phase/proxies.h"

typedef AMC_ARRAY(amc_pair) amc_pair_list;

typedef struct amc_pairs {
    amc_heap *heap;
    amc_pair_list active;
    amc_inactive_pairs inactive;
    size_t unsorted; /* appended to `active` since it was last put in order */

    /* Arbiters that are waiting for the coming step to give them to a pair, or to part them. */
    AMC_ARRAY(cpArbiter *) unpaired;

    /* This many active pairs have been seen to be real, and not the work of rounding. */
    size_t verified_count;
    /* When above zero, boxes are too coarse to tell apart shapes of this size. */
    double unresolved_size;
} amc_pairs;

/* This is scratch, which culling fills for the narrow phase of the same step. */
typedef struct amc_culled_pairs {
    AMC_ARRAY(uint32_t) candidates; /* in `active`: those that may touch, or have an arbiter */
    AMC_ARRAY(cpArbiter *) ended;   /* of pairs that are no more */
} amc_culled_pairs;

/* Each of these returns false when out of memory, after which the pairs can only be freed. */

/* Takes up the dormant pairs whose shapes have woken or changed. The space is not locked. */
bool amc_pairs_reactivate(amc_pairs *pairs, amc_proxies *proxies);

/* Adds the pairs that the changed proxies have come to form. If it sets `unresolved_size` it has
 * stopped early, and the pairs can only be freed. */
bool amc_pairs_find(amc_pairs *pairs, const amc_proxies *proxies);

/* Drops the pairs that have come apart, and fills `close` and `lapsed`. */
bool amc_pairs_cull(amc_pairs *pairs, const amc_proxies *proxies, amc_culled_pairs *culled);

void amc_pairs_free(amc_pairs *pairs);
void amc_culled_pairs_free(amc_culled_pairs *culled);

static inline bool amc_should_be_paired(const amc_proxy *a, const amc_proxy *b) {
    return amc_aabb_overlaps(a->fat_aabb, b->fat_aabb) && (a->role | b->role) != AMC_ROLE_STATIC;
}

#endif
