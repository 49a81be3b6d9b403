#include "stepper/chipmunk/arbiters.h"

#include "stepper/chipmunk/bodies.h"

enum { ARBITERS_PER_BLOCK = 128 };

/* Arbiters outlive the stepper and the space frees them, so their memory has to come from
 * Chipmunk's allocator. The storage of a new array is a block of it. */
static void refill_pool(cpSpace *space) {
    cpArray *lender = cpArrayNew(ARBITERS_PER_BLOCK * sizeof(cpArbiter) / sizeof(void *));
    cpArbiter *block = (cpArbiter *)lender->arr;
    lender->arr = NULL;
    cpArrayFree(lender);

    cpArrayPush(space->allocatedBuffers, block);
    for (int i = ARBITERS_PER_BLOCK - 1; i >= 0; i--) cpArrayPush(space->pooledArbiters, &block[i]);
}

cpArbiter *amc_arbiter_new(cpSpace *space, cpShape *a, cpShape *b) {
    if (space->pooledArbiters->num == 0) refill_pool(space);
    cpArbiter *arbiter = cpArbiterInit(cpArrayPop(space->pooledArbiters), a, b);
    const cpShape *key[] = {a, b};
    cpHashSetInsert(space->cachedArbiters, CP_HASH_PAIR(a, b), key, NULL, arbiter);
    return arbiter;
}

void amc_arbiter_free(cpSpace *space, cpArbiter *arbiter) {
    const cpShape *key[] = {arbiter->a, arbiter->b};
    cpHashSetRemove(space->cachedArbiters, CP_HASH_PAIR(arbiter->a, arbiter->b), key);
    cpArrayPush(space->pooledArbiters, arbiter);
}

cpArbiter *amc_arbiter_find(const cpSpace *space, const cpShape *a, const cpShape *b) {
    const cpShape *key[] = {a, b};
    union {
        const void *as_found;
        cpArbiter *arbiter;
    } entry = {cpHashSetFind(space->cachedArbiters, CP_HASH_PAIR(a, b), key)};
    return entry.arbiter;
}

static void put_first(cpBody *body, cpArbiter *arbiter, struct cpArbiterThread *thread) {
    *thread = (struct cpArbiterThread){.next = body->arbiterList};
    if (thread->next) cpArbiterThreadForBody(thread->next, body)->prev = arbiter;
    body->arbiterList = arbiter;
}

void amc_arbiter_join_graph(cpArbiter *arbiter) {
    put_first(arbiter->body_a, arbiter, &arbiter->thread_a);
    put_first(arbiter->body_b, arbiter, &arbiter->thread_b);
}

void amc_arbiter_leave_graph(cpArbiter *arbiter) {
    if (amc_arbiter_in_graph(arbiter)) cpArbiterUnthread(arbiter);
    arbiter->contacts = NULL;
    arbiter->count = 0;
}

bool amc_arbiter_suspend(cpArbiter *arbiter) {
    if (!amc_is_static(arbiter->body_a) || !amc_is_static(arbiter->body_b) ||
        arbiter->state == CP_ARBITER_STATE_CACHED)
        return false;
    if (arbiter->state == CP_ARBITER_STATE_FIRST_COLLISION)
        arbiter->state = CP_ARBITER_STATE_NORMAL;
    amc_arbiter_leave_graph(arbiter);
    return true;
}

void amc_arbiter_separate(cpSpace *space, cpArbiter *arbiter) {
    if (arbiter->state == CP_ARBITER_STATE_CACHED) return;
    amc_arbiter_leave_graph(arbiter);
    arbiter->state = CP_ARBITER_STATE_CACHED;
    arbiter->handler->separateFunc(arbiter, space, arbiter->handler->userData);
}
