/* A cache of the collision handlers that each pair of collision types gets, which saves three hash
 * look-ups for each contact. Chipmunk never removes or moves a handler, so an entry holds until one
 * is added. */
#ifndef AMC_STEPPER_CHIPMUNK_HANDLER_CACHE_H
#define AMC_STEPPER_CHIPMUNK_HANDLER_CACHE_H

#include "stepper/chipmunk/internals.h"

typedef struct amc_handler_choice {
    cpCollisionType type_a, type_b;
    /* This is null in an unused entry. */
    cpCollisionHandler *handler;
    cpCollisionHandler *wildcard_a, *wildcard_b;
    cpBool swapped;
} amc_handler_choice;

enum { AMC_HANDLER_CHOICES = 64 };

typedef struct amc_handler_cache {
    amc_handler_choice choices[AMC_HANDLER_CHOICES];
    int known_count;
} amc_handler_cache;

/* Empties the cache if the space has gained a handler. Each step begins with this. */
void amc_handler_cache_refresh(amc_handler_cache *handlers, const cpSpace *space);

/* Returns a hash that changes when the space gains a handler, or a handler is given another
 * function. */
uint64_t amc_handlers_fingerprint(cpSpace *space);

/* Returns whether a handler has a say in whether a contact is solved. */
static inline bool amc_handler_may_reject(const cpCollisionHandler *handler) {
    return handler->beginFunc != cpCollisionHandlerDoNothing.beginFunc ||
           handler->preSolveFunc != cpCollisionHandlerDoNothing.preSolveFunc;
}

amc_handler_choice amc_handler_cache_look_up(cpSpace *space, cpCollisionType a, cpCollisionType b);

static inline const amc_handler_choice *amc_handler_cache_get(amc_handler_cache *handlers,
                                                              cpSpace *space, cpCollisionType a,
                                                              cpCollisionType b) {
    amc_handler_choice *choice = &handlers->choices[(a * 9 + b) % AMC_HANDLER_CHOICES];
    if (!choice->handler || choice->type_a != a || choice->type_b != b)
        *choice = amc_handler_cache_look_up(space, a, b);
    return choice;
}

#endif
