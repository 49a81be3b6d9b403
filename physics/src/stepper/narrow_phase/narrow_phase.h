/* The narrow phase finds the manifold of each candidate pair, keeps the pair's arbiter up to date,
 * and calls its begin, pre-solve and separate handlers.
 *
 * It comes in parts, because Chipmunk wakes bodies only while the space is not locked, and calls
 * handlers only while it is. A step calls the functions below in the order in which they stand. */
#ifndef AMC_STEPPER_NARROW_PHASE_NARROW_PHASE_H
#define AMC_STEPPER_NARROW_PHASE_NARROW_PHASE_H

#include "stepper/broad_phase/pairs.h"
#include "stepper/chipmunk/bodies.h"
#include "stepper/chipmunk/handler_cache.h"

typedef AMC_ARRAY(struct cpContact) amc_point_list;

/* Awake arbiters point into these, which hold the impulses for warm starting and so are state. A
 * step reads the previous step's points while it writes its own, and the two then change places. */
typedef struct amc_contact_points {
    amc_point_list current, previous;
} amc_contact_points;

/* This is scratch: one step fills these lists, and no later step reads them. */
typedef struct amc_narrow_phase {
    amc_culled_pairs culled;
    /* These are the indexes of the active pairs that have an arbiter but do not touch. */
    AMC_ARRAY(uint32_t) separated;
    /* These arbiters will be solved, and are either new or on a kinematic body. */
    AMC_ARRAY(cpArbiter *) to_link;
    /* These arbiters were given the speculative point of a nearly flush manifold. */
    AMC_ARRAY(cpArbiter *) speculative;
    amc_handler_cache handlers;
} amc_narrow_phase;

/* Makes room for the candidates in `culled`. Returns false when out of memory, with no arbiter
 * changed. `points` is null under sub-steps, which keep their own. */
bool amc_narrow_phase_reserve(amc_narrow_phase *narrow, amc_heap *heap, amc_contact_points *points);

/* Fills the space's list of arbiters to solve. The space is locked. */
void amc_narrow_phase_run(amc_narrow_phase *narrow, amc_contact_points *points, amc_pairs *pairs,
                          const amc_proxies *proxies, cpSpace *space);

/* Wakes what has been hit, and adds new arbiters to the contact graph. The space is not locked. */
void amc_narrow_phase_link(const amc_narrow_phase *narrow);

/* Calls the separate handlers, which as in Chipmunk see this step's graph. The space is locked. */
void amc_narrow_phase_separate(const amc_narrow_phase *narrow, amc_pairs *pairs, cpSpace *space);

/* Hides again, after solving, the speculative points that did not come to bear a load. */
void amc_narrow_phase_drop_unloaded_points(const amc_narrow_phase *narrow);

/* The rest are the parts of amc_narrow_phase_run, from which the sub-steps make their own. */

void amc_narrow_phase_begin(amc_narrow_phase *narrow, cpSpace *space);

static inline bool amc_may_collide(const cpShape *a, const cpShape *b) {
    return !cpShapeFilterReject(a->filter, b->filter) && !amc_are_kept_apart(a->body, b->body);
}

static inline bool amc_keeps_a_body_awake(const cpArbiter *arbiter, const cpSpace *space) {
    return amc_sleep_is_on(space) &&
           (amc_is_kinematic(arbiter->body_a) || amc_is_kinematic(arbiter->body_b));
}

/* Returns the arbiter for a pair that has none: an unpaired one of the same shapes, or a new
 * one. */
cpArbiter *amc_arbiter_for(const amc_pairs *pairs, cpSpace *space, cpShape *a, cpShape *b);

/* Calls the begin and pre-solve handlers of a pair whose arbiter has been given its points. Returns
 * whether it is to be solved. A first contact that was accepted and then missed is still a first
 * contact, but does not begin again. */
bool amc_narrow_phase_offer(amc_narrow_phase *narrow, cpSpace *space, amc_pair *pair);

/* Lists an accepted arbiter for solving, and for amc_narrow_phase_link. */
void amc_narrow_phase_list(amc_narrow_phase *narrow, cpSpace *space, cpArbiter *arbiter);

/* Calls the separate handler of a pair's arbiter, unless that has been done. */
void amc_pair_separate(amc_pair *pair, cpSpace *space);

void amc_narrow_phase_free(amc_narrow_phase *narrow);
void amc_contact_points_free(amc_contact_points *points);

#endif
