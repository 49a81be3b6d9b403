#include "space_edits.h"

#include "arbiters.h"
#include "bodies.h"
#include "index.h"
#include "stock_trees.h"

#include "base/hash.h"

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

static void end_leaving_pairs(removal *job, const amc_pair_list *pairs, const amc_proxy *all) {
    for (amc_pair *pair = pairs->items; pair && pair < pairs->items + pairs->count; pair++) {
        if (!sieve_may_hold(&job->marks, pair->a) && !sieve_may_hold(&job->marks, pair->b))
            continue;
        bool has_arbiter = pair->arbiter && all[pair->a].shape && all[pair->b].shape;
        if (!has_arbiter || !has_a_leaving_body(pair->arbiter)) continue;
        end_by_removal(job, pair->arbiter);
        amc_arbiter_free(job->space, pair->arbiter);
        pair->arbiter = NULL;
    }
}

/* A stepper's pairs lead to the arbiters without visiting those of other bodies. */
static void end_contacts(removal *job) {
    const amc_stepper *stepper = amc_index_owner(job->space);
    if (stepper && stepper->has_arbiters && stepper->stamp == job->space->stamp) {
        end_leaving_pairs(job, &stepper->pairs.active, stepper->proxies.all.items);
        end_leaving_pairs(job, &stepper->pairs.dormant, stepper->proxies.all.items);
    } else {
        cpHashSetFilter(job->space->cachedArbiters, keep_unless_leaving, job);
    }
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

void amc_space_remove_bodies(cpSpace *space, cpBody *const *bodies, size_t count) {
    if (count == 0) return;
    size_t static_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (amc_is_static(bodies[i])) {
            cpBodyActivateStatic(bodies[i], NULL);
            static_count++;
        } else {
            cpBodyActivate(bodies[i]);
        }
    }
    removal job = {space};
    for (size_t i = 0; i < count; i++) mark(&job, bodies[i]);

    cpSpaceLock(space);
    end_contacts(&job);
    sweep(&job, space->arbiters, arbiter_is_leaving);
    if (static_count > 0) sweep(&job, space->staticBodies, body_is_leaving);
    if (static_count < count) sweep(&job, space->dynamicBodies, body_is_leaving);
    for (size_t i = 0; i < count; i++) take_out(space, bodies[i]);
    cpSpaceUnlock(space, cpTrue);
}

void amc_space_rebalance(cpSpace *space) {
    if (amc_index_owner(space)) return;
    cpSpatialIndex *resting = space->staticShapes, *awake = space->dynamicShapes;
    amc_stock_trees_plant(space);
    cpSpatialIndexFree(resting);
    cpSpatialIndexFree(awake);
}
