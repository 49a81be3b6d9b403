/* The broad phase's pairs, which last from step to step.
 *
 * Two shapes form a pair exactly while their fat AABBs overlap, unless both are static or they
 * share a body. So only a proxy whose fat AABB has changed needs to query the trees. A pair that it
 * finds is new when the two `paired_aabb`s did not overlap, and no hash table is needed to tell.
 *
 * A pair is *active* while one of its shapes is awake, and *inactive* otherwise. Two shapes that
 * were touching when they became static stay an inactive pair, since Chipmunk does not end their
 * contact. Every arbiter of the space belongs to one pair, or is `unpaired`. */
#ifndef AMC_STEPPER_BROAD_PHASE_PAIRS_H
#define AMC_STEPPER_BROAD_PHASE_PAIRS_H

#include "stepper/broad_phase/inactive_pairs.h"
#include "stepper/broad_phase/proxies.h"

typedef AMC_ARRAY(amc_pair) amc_pair_list;

typedef struct amc_pairs {
    amc_heap *heap;
    amc_pair_list active;
    amc_inactive_pairs inactive;
    /* This many pairs have been appended to `active` since it was last sorted. */
    size_t unsorted;

    /* These arbiters are waiting for the coming step to give them to a pair, or to separate
     * them. */
    AMC_ARRAY(cpArbiter *) unpaired;

    /* This many active pairs have been seen to be real, and not the work of rounding. */
    size_t verified_count;
    /* When this is above zero, the AABBs are too coarse to tell apart shapes of this size. */
    double unresolved_size;
} amc_pairs;

/* This is scratch, which culling fills for the narrow phase of the same step. */
typedef struct amc_culled_pairs {
    /* These are the indexes in `active` of the pairs that may touch, or that have an arbiter. */
    AMC_ARRAY(uint32_t) candidates;
    /* These arbiters belonged to pairs that have just ended. */
    AMC_ARRAY(cpArbiter *) ended;
} amc_culled_pairs;

/* The next three functions return false when out of memory, after which the pairs can only be
 * freed. */

/* Activates the inactive pairs whose shapes have woken, moved or been removed. The space is not
 * locked. */
bool amc_pairs_reactivate(amc_pairs *pairs, amc_proxies *proxies);

/* Adds the pairs that the moved proxies have come to form. If it sets `unresolved_size` it has
 * stopped early, and the pairs can only be freed. */
bool amc_pairs_find(amc_pairs *pairs, const amc_proxies *proxies);

/* Takes out of the active list the pairs that have come apart or to rest, and fills `culled`. */
bool amc_pairs_cull(amc_pairs *pairs, const amc_proxies *proxies, amc_culled_pairs *culled);

void amc_pairs_free(amc_pairs *pairs);
void amc_culled_pairs_free(amc_culled_pairs *culled);

static inline bool amc_should_be_paired(const amc_proxy *a, const amc_proxy *b) {
    return amc_aabb_overlaps(a->fat_aabb, b->fat_aabb) && (a->role | b->role) != AMC_ROLE_STATIC;
}

#endif
