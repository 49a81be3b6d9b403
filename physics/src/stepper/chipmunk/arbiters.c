#include "stepper/chipmunk/arbiters.h"

#include "stepper/chipmunk/bodies.h"
#include "stepper/chipmunk/buffers.h"
#include "stepper/chipmunk/own_space.h"

enum { ARBITERS_PER_BLOCK = 32 };

/* The space frees what is in `allocatedBuffers` with Chipmunk's allocator, which is not exported.
 * But the storage of a new cpArray is a block from that allocator. */
static cpArbiter *block_from_chipmunk(cpSpace *space) {
    cpArray *lender = cpArrayNew(ARBITERS_PER_BLOCK * sizeof(cpArbiter) / sizeof(void *));
    cpArbiter *block = (cpArbiter *)lender->arr;
    lender->arr = NULL;
    cpArrayFree(lender);
    cpArrayPush(space->allocatedBuffers, block);
    return block;
}

/* Each arbiter brings the bin that it needs in the cache, so that the bins are in the heap too. */
static cpArbiter *block_from_heap(cpSpace *space) {
    struct {
        cpArbiter arbiters[ARBITERS_PER_BLOCK];
        amc_bin bins[ARBITERS_PER_BLOCK];
    } *block = amc_space_allocate(space, sizeof *block);
    if (!block) return NULL;
    amc_set_lend_bins(space->cachedArbiters, block->bins, ARBITERS_PER_BLOCK);
    return block->arbiters;
}

/* Arbiters outlive the stepper, so the space owns their blocks either way. Chipmunk's allocator
 * also stands in when the heap is out of memory, which changes no result. */
static void refill_pool(amc_heap *heap, cpSpace *space) {
    cpArbiter *block = heap ? block_from_heap(space) : NULL;
    if (!block) block = block_from_chipmunk(space);
    for (int i = ARBITERS_PER_BLOCK - 1; i >= 0; i--) cpArrayPush(space->pooledArbiters, &block[i]);
}

cpArbiter *amc_arbiter_new(amc_heap *heap, cpSpace *space, cpShape *a, cpShape *b) {
    if (space->pooledArbiters->num == 0) refill_pool(heap, space);
    cpArbiter *arbiter = cpArbiterInit(cpArrayPop(space->pooledArbiters), a, b);
    const cpShape *key[] = {a, b};
    cpHashSetInsert(space->cachedArbiters, CP_HASH_PAIR(a, b), key, NULL, arbiter);
    return arbiter;
}

void amc_arbiter_free(cpSpace *space, cpArbiter *arbiter) {
    AMC_ASSERT(!amc_arbiter_in_graph(arbiter));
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

/* Chipmunk takes a sleeping arbiter out of the cache, but leaves it in the contact graph. */
cpArbiter *amc_arbiter_find_even_asleep(const cpSpace *space, const cpShape *a, const cpShape *b) {
    cpBody *sleeper = a->body->sleeping.root ? a->body : b->body;
    if (sleeper->sleeping.root) {
        CP_BODY_FOREACH_ARBITER(sleeper, arbiter) {
            if ((arbiter->a == a && arbiter->b == b) || (arbiter->a == b && arbiter->b == a))
                return arbiter;
        }
    }
    return amc_arbiter_find(space, a, b);
}

typedef struct filter {
    cpSpace *space;
    bool (*keep)(cpArbiter *arbiter, void *context);
    void *context;
} filter;

static cpBool keep_or_pool(void *arbiter, void *context) {
    const filter *test = context;
    if (test->keep(arbiter, test->context)) return cpTrue;
    cpArrayPush(test->space->pooledArbiters, arbiter);
    return cpFalse;
}

void amc_arbiters_filter(cpSpace *space, bool (*keep)(cpArbiter *arbiter, void *context),
                         void *context) {
    cpHashSetFilter(space->cachedArbiters, keep_or_pool, &(filter){space, keep, context});
}

void amc_arbiters_begin_step(cpSpace *space) {
    space->arbiters->num = 0;
    /* Chipmunk copies the contact points of what it wakes into this buffer. */
    amc_space_renew_contact_buffer(space);
}

static void put_first(cpBody *body, cpArbiter *arbiter, struct cpArbiterThread *thread) {
    *thread = (struct cpArbiterThread){.next = body->arbiterList};
    if (thread->next) cpArbiterThreadForBody(thread->next, body)->prev = arbiter;
    body->arbiterList = arbiter;
}

void amc_arbiter_join_graph(cpArbiter *arbiter) {
    AMC_ASSERT(!amc_arbiter_in_graph(arbiter) && arbiter->count > 0);
    put_first(arbiter->body_a, arbiter, &arbiter->thread_a);
    put_first(arbiter->body_b, arbiter, &arbiter->thread_b);
}

void amc_arbiter_leave_graph(cpArbiter *arbiter) {
    if (amc_arbiter_in_graph(arbiter)) cpArbiterUnthread(arbiter);
    arbiter->contacts = NULL;
    arbiter->count = 0;
}

void amc_arbiter_miss(cpArbiter *arbiter) {
    if (arbiter->state == CP_ARBITER_STATE_FIRST_COLLISION)
        arbiter->state = CP_ARBITER_STATE_NORMAL;
    amc_arbiter_leave_graph(arbiter);
}

bool amc_arbiter_suspend(cpArbiter *arbiter) {
    if (!amc_is_static(arbiter->body_a) || !amc_is_static(arbiter->body_b) ||
        arbiter->state == CP_ARBITER_STATE_CACHED)
        return false;
    amc_arbiter_miss(arbiter);
    return true;
}

void amc_arbiter_separate(cpSpace *space, cpArbiter *arbiter) {
    if (arbiter->state == CP_ARBITER_STATE_CACHED) return;
    amc_arbiter_leave_graph(arbiter);
    arbiter->state = CP_ARBITER_STATE_CACHED;
    arbiter->handler->separateFunc(arbiter, space, arbiter->handler->userData);
}
