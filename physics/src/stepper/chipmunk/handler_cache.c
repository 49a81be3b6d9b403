#include "stepper/chipmunk/handler_cache.h"

#include <amc/internal/hash.h>

void amc_handler_cache_refresh(amc_handler_cache *handlers, const cpSpace *space) {
    int count = cpHashSetCount(space->collisionHandlers);
    if (count != handlers->known_count) *handlers = (amc_handler_cache){.known_count = count};
}

static void add_to_fingerprint(void *entry, void *sum) {
    const cpCollisionHandler *handler = entry;
    *(uint64_t *)sum +=
        amc_hash_word(amc_hash_word((uintptr_t)handler, (uintptr_t)handler->preSolveFunc),
                      (uintptr_t)handler->postSolveFunc);
}

uint64_t amc_handlers_fingerprint(cpSpace *space) {
    uint64_t sum = 0;
    add_to_fingerprint(&space->defaultHandler, &sum);
    cpHashSetEach(space->collisionHandlers, add_to_fingerprint, &sum);
    return sum;
}

static cpCollisionHandler *find(const cpSpace *space, cpCollisionType a, cpCollisionType b,
                                cpCollisionHandler *otherwise) {
    cpCollisionHandler key = {.typeA = a, .typeB = b};
    union {
        const void *as_found;
        cpCollisionHandler *handler;
    } entry = {cpHashSetFind(space->collisionHandlers, CP_HASH_PAIR(a, b), &key)};
    return entry.handler ? entry.handler : otherwise;
}

amc_handler_choice amc_handler_cache_look_up(cpSpace *space, cpCollisionType a, cpCollisionType b) {
    const cpCollisionType any = CP_WILDCARD_COLLISION_TYPE;
    cpCollisionHandler *handler = find(space, a, b, &space->defaultHandler);
    cpBool swapped = handler->typeA != a && handler->typeA != any;
    return (amc_handler_choice){
        .type_a = a,
        .type_b = b,
        .handler = handler,
        .wildcard_a = find(space, swapped ? b : a, any, &cpCollisionHandlerDoNothing),
        .wildcard_b = find(space, swapped ? a : b, any, &cpCollisionHandlerDoNothing),
        .swapped = swapped,
    };
}
