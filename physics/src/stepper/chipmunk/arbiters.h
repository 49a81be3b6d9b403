/* An arbiter's life. An arbiter is Chipmunk's object for two shapes that touch, or did of late.
 *
 * The space has a *pool* of unused arbiters, and a *cache* of the awake ones, hashed by their
 * shapes. An arbiter that is solved is also in the *contact graph*, which is a list on each of its
 * bodies. Chipmunk rebuilds that graph in every step; the tuned step leaves a lasting contact in
 * it. */
#ifndef AMC_STEPPER_CHIPMUNK_ARBITERS_H
#define AMC_STEPPER_CHIPMUNK_ARBITERS_H

#include "stepper/chipmunk/internals.h"

#include <amc/internal/heap.h>

/* Takes an arbiter from the space's pool, and puts it in the cache. It cannot fail. `heap` is the
 * one that amc_space_new was given, or AMC_SCRATCH for any space. */
cpArbiter *amc_arbiter_new(amc_heap *heap, cpSpace *space, cpShape *a, cpShape *b);
void amc_arbiter_free(cpSpace *space, cpArbiter *arbiter);

/* Returns the arbiter of two shapes, or null if there is none or it sleeps with its bodies. */
cpArbiter *amc_arbiter_find(const cpSpace *space, const cpShape *a, const cpShape *b);

/* Does what amc_arbiter_find does, and finds a sleeping arbiter too. */
cpArbiter *amc_arbiter_find_even_asleep(const cpSpace *space, const cpShape *a, const cpShape *b);

/* Frees each arbiter of the cache for which `keep` returns false. */
void amc_arbiters_filter(cpSpace *space, bool (*keep)(cpArbiter *arbiter, void *context),
                         void *context);

/* Empties the space's list of the arbiters to solve, as a step begins. */
void amc_arbiters_begin_step(cpSpace *space);

/* Adds an arbiter to that list, without a call while it has room. */
static inline void amc_arbiter_list_for_solving(cpSpace *space, cpArbiter *arbiter) {
    cpArray *solved = space->arbiters;
    if (solved->num < solved->max)
        solved->arr[solved->num++] = arbiter;
    else
        cpArrayPush(solved, arbiter);
}

void amc_arbiter_join_graph(cpArbiter *arbiter);

/* Takes an arbiter out of the contact graph, if it is in it, and forgets its contact points. */
void amc_arbiter_leave_graph(cpArbiter *arbiter);

/* Leaves an arbiter that is not solved as Chipmunk would, so that no step begins it again. */
void amc_arbiter_miss(cpArbiter *arbiter);

/* If an arbiter is between two static bodies and has not ended, takes it out of the graph, to go on
 * when one of them can move again. Returns whether it did. */
bool amc_arbiter_suspend(cpArbiter *arbiter);

/* Takes an arbiter out of the graph and calls its separate handler, unless that has been done. */
void amc_arbiter_separate(cpSpace *space, cpArbiter *arbiter);

static inline bool amc_arbiter_in_graph(const cpArbiter *arbiter) {
    return (arbiter->thread_a.prev != NULL) | (arbiter->body_a->arbiterList == arbiter);
}

static inline bool amc_arbiter_has_post_solve(const cpArbiter *arbiter) {
    return arbiter->handler->postSolveFunc != cpCollisionHandlerDoNothing.postSolveFunc;
}

/* Gives an arbiter, whose normal is set, what its shapes' materials make together. */
static inline void amc_arbiter_mix_materials(cpArbiter *arbiter) {
    const cpShape *a = arbiter->a, *b = arbiter->b;
    arbiter->e = a->e * b->e;
    arbiter->u = a->u * b->u;
    cpVect sliding = cpvsub(b->surfaceV, a->surfaceV);
    arbiter->surface_vr = cpvsub(sliding, cpvmult(arbiter->n, cpvdot(sliding, arbiter->n)));
}

/* Puts an arbiter's two shapes in this order. It must not be in the graph. */
static inline void amc_arbiter_set_shapes(cpArbiter *arbiter, const cpShape *a, const cpShape *b) {
    AMC_ASSERT(!amc_arbiter_in_graph(arbiter));
    arbiter->a = a;
    arbiter->b = b;
    arbiter->body_a = a->body;
    arbiter->body_b = b->body;
}

#endif
