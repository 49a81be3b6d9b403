/* An arbiter's life: the space's cache and pool of them, and the contact graph. An arbiter is in
 * the graph while it is solved, and stays there from step to step. */
#ifndef AMC_STEPPER_CHIPMUNK_ARBITERS_H
#define AMC_STEPPER_CHIPMUNK_ARBITERS_H

#include <chipmunk/chipmunk_private.h>

#include <stdbool.h>

cpArbiter *amc_arbiter_new(cpSpace *space, cpShape *a, cpShape *b);
void amc_arbiter_free(cpSpace *space, cpArbiter *arbiter);

/* Null if there is none, or if it sleeps with its bodies. */
cpArbiter *amc_arbiter_find(const cpSpace *space, const cpShape *a, const cpShape *b);

void amc_arbiter_join_graph(cpArbiter *arbiter);

/* Also forgets its contact points. */
void amc_arbiter_leave_graph(cpArbiter *arbiter);

/* If it is between two static bodies and has not ended, takes it out of the graph, to go on when
 * one of them can move again. Returns whether it did. */
bool amc_arbiter_suspend(cpArbiter *arbiter);

/* Leaves the graph, and calls the separate handler unless that has been done. */
void amc_arbiter_separate(cpSpace *space, cpArbiter *arbiter);

/* Puts its two shapes in this order. It must not be in the graph. */
static inline void amc_arbiter_set_shapes(cpArbiter *arbiter, const cpShape *a, const cpShape *b) {
    arbiter->a = a;
    arbiter->b = b;
    arbiter->body_a = a->body;
    arbiter->body_b = b->body;
}

static inline bool amc_arbiter_in_graph(const cpArbiter *arbiter) {
    return (arbiter->thread_a.prev != NULL) | (arbiter->body_a->arbiterList == arbiter);
}

#endif
