#include "stepper/space_edits.h"

#include "stepper/chipmunk/arbiters.h"
#include "stepper/chipmunk/bodies.h"
#include "stepper/chipmunk/stock_trees.h"
#include "stepper/chipmunk/waking.h"
#include "stepper/spatial_index.h"

#include <amc/internal/hash.h>

/* Remembers a few of many addresses or numbers, with false alarms. A list of all the space's
 * arbiters or bodies can then be swept without visiting each. */
enum { SIEVE_BITS = 16 };

typedef struct sieve {
    uint8_t bytes[(1 << SIEVE_BITS) / 8];
} sieve;

static size_t sieve_bit(uintptr_t key) {
    return amc_hash_word(0, key) >> (64 - SIEVE_BITS);
}

static void sieve_add(sieve *marks, uintptr_t key) {
    marks->bytes[sieve_bit(key) / 8] |= (uint8_t)(1U << sieve_bit(key) % 8);
}

static bool sieve_may_hold(const sieve *marks, uintptr_t key) {
    return marks->bytes[sieve_bit(key) / 8] >> sieve_bit(key) % 8 & 1;
}

typedef struct removal {
    cpSpace *space;
    cpBody *const *bodies;
    size_t count;
    sieve marks; /* the leaving bodies, their shapes' numbers and their arbiters */
} removal;

/* An awake body has no next in its sleeping group, so pointing that at itself makes a mark. */
static bool body_is_leaving(const void *body) {
    return ((const cpBody *)body)->sleeping.next == body;
}

static void end_by_removal(removal *job, cpArbiter *arbiter) {
    bool touching = arbiter->state != CP_ARBITER_STATE_CACHED;
    arbiter->state = CP_ARBITER_STATE_INVALIDATED;
    if (touching) arbiter->handler->separateFunc(arbiter, job->space, arbiter->handler->userData);
    amc_arbiter_leave_graph(arbiter);
    sieve_add(&job->marks, (uintptr_t)arbiter);
}

static bool has_a_leaving_body(const cpArbiter *arbiter) {
    return body_is_leaving(arbiter->body_a) || body_is_leaving(arbiter->body_b);
}

static cpBool keep_unless_leaving(void *arbiter, void *context) {
    removal *job = context;
    if (!has_a_leaving_body(arbiter)) return cpTrue;
    end_by_removal(job, arbiter);
    cpArrayPush(job->space->pooledArbiters, arbiter);
    return cpFalse;
}

static void end_if_leaving(removal *job, amc_pair *pair, const amc_proxy *all) {
    bool has_arbiter = pair->arbiter && all[pair->a].shape && all[pair->b].shape;
    if (!has_arbiter || !has_a_leaving_body(pair->arbiter)) return;
    end_by_removal(job, pair->arbiter);
    amc_arbiter_free(job->space, pair->arbiter);
    pair->arbiter = NULL;
}

static void end_leaving_pairs(removal *job, const amc_pairs *pairs, const amc_proxy *all) {
    for (size_t i = 0; i < pairs->active.count; i++) {
        amc_pair *pair = &pairs->active.items[i];
        if (sieve_may_hold(&job->marks, pair->a) || sieve_may_hold(&job->marks, pair->b))
            end_if_leaving(job, pair, all);
    }
    const amc_dormant_pairs *dormant = &pairs->dormant;
    for (size_t i = 0; i < job->count; i++) {
        CP_BODY_FOREACH_SHAPE(job->bodies[i], shape) {
            for (amc_pair_link link = amc_dormant_first(dormant, shape->hashid); link;
                 link = amc_dormant_next(dormant, link))
                end_if_leaving(job, amc_dormant_at(dormant, link), all);
        }
    }
}

/* A stepper's pairs lead to the arbiters without visiting those of other bodies. */
static void end_contacts(removal *job) {
    const amc_stepper *stepper = amc_stepper_of(job->space);
    if (stepper && amc_is_paired_up(stepper))
        end_leaving_pairs(job, &stepper->pairs, stepper->proxies.all.items);
    else
        cpHashSetFilter(job->space->cachedArbiters, keep_unless_leaving, job);
}

static bool arbiter_is_leaving(const void *arbiter) {
    return ((const cpArbiter *)arbiter)->state == CP_ARBITER_STATE_INVALIDATED;
}

static inline void sweep(const removal *job, cpArray *list, bool (*leaves)(const void *)) {
    int kept = 0;
    for (int i = 0, count = list->num; i < count; i++) {
        void *item = list->arr[i];
        if (!sieve_may_hold(&job->marks, (uintptr_t)item) || !leaves(item))
            list->arr[kept++] = item;
    }
    list->num = kept;
}

static void mark(removal *job, cpBody *body) {
    body->sleeping.next = body;
    sieve_add(&job->marks, (uintptr_t)body);
    CP_BODY_FOREACH_SHAPE(body, shape) sieve_add(&job->marks, shape->hashid);
}

static void take_out(cpSpace *space, cpBody *body) {
    cpSpatialIndex *index = amc_is_static(body) ? space->staticShapes : space->dynamicShapes;
    for (cpShape *shape; (shape = body->shapeList);) {
        cpBodyRemoveShape(body, shape);
        cpSpatialIndexRemove(index, shape, shape->hashid);
        shape->space = NULL;
        shape->hashid = 0;
    }
    body->sleeping.next = NULL;
    body->space = NULL;
}

static void wake_with_neighbours(cpBody *body) {
    amc_wake(body);
    CP_BODY_FOREACH_ARBITER(body, arbiter) {
        amc_wake(arbiter->body_a == body ? arbiter->body_b : arbiter->body_a);
    }
}

/* The list is swept only if the leaving bodies are not the last ones. */
static void unlist_statics(const removal *job, size_t count) {
    cpArray *list = job->space->staticBodies;
    for (; count > 0 && body_is_leaving(list->arr[list->num - 1]); count--) list->num--;
    if (count > 0) sweep(job, list, body_is_leaving);
}

void amc_space_remove_bodies(cpSpace *space, cpBody *const *bodies, size_t count) {
    if (count == 0) return;
    size_t static_count = 0;
    for (size_t i = 0; i < count; i++) {
        wake_with_neighbours(bodies[i]);
        static_count += amc_is_static(bodies[i]);
    }
    removal job = {space, bodies, count};
    for (size_t i = 0; i < count; i++) mark(&job, bodies[i]);

    cpSpaceLock(space);
    end_contacts(&job);
    sweep(&job, space->arbiters, arbiter_is_leaving);
    unlist_statics(&job, static_count);
    if (static_count < count) sweep(&job, space->dynamicBodies, body_is_leaving);
    for (size_t i = 0; i < count; i++) take_out(space, bodies[i]);
    cpSpaceUnlock(space, cpTrue);
}

void amc_space_rebalance(cpSpace *space) {
    if (amc_stepper_of(space)) return;
    cpSpatialIndex *resting = space->staticShapes, *awake = space->dynamicShapes;
    amc_stock_trees_plant(space);
    cpSpatialIndexFree(resting);
    cpSpatialIndexFree(awake);
}
