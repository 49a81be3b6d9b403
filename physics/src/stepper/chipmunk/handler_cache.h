/* Which collision handlers a pair of collision types gets, remembered from one contact to the next.
 * Handlers are never removed or moved, so the memory holds until one is added. */
#ifndef AMC_STEPPER_CHIPMUNK_HANDLER_CACHE_H
#define AMC_STEPPER_CHIPMUNK_HANDLER_CACHE_H

#include "stepper/chipmunk/internals.h"

typedef struct amc_handler_choice {
    cpCollisionType type_a, type_b;
    cpCollisionHandler *handler; /* null in an unused entry */
    cpCollisionHandler *wildcard_a, *wildcard_b;
    cpBool swapped;
} amc_handler_choice;

enum { AMC_HANDLER_CHOICES = 64 };

typedef struct amc_handler_cache {
    amc_handler_choice choices[AMC_HANDLER_CHOICES];
    int known_count;
} amc_handler_cache;

/* Once a step: forgets everything if the space has gained a handler. */
void amc_handler_cache_refresh(amc_handler_cache *handlers, const cpSpace *space);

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
