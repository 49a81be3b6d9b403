#include "stepper/chipmunk/stock_step.h"

#include "stepper/chipmunk/internals.h"

static void move_points_into_space(void *cached, void *space) {
    cpArbiter *arbiter = cached;
    if (arbiter->count == 0) return;
    arbiter->contacts = memmove(cpContactBufferGetArray(space), arbiter->contacts,
                                (size_t)arbiter->count * sizeof *arbiter->contacts);
    cpSpacePushContacts(space, arbiter->count);
}

void amc_stock_reclaim_points(cpSpace *space) {
    cpHashSetEach(space->cachedArbiters, move_points_into_space, space);
}

static cpCollisionID collide(void *a, void *b, cpCollisionID id, void *space) {
    return cpSpaceCollideShapes(a, b, id, space);
}

static cpBool age(void *arbiter, void *space) {
    return cpSpaceArbiterSetFilter(arbiter, space);
}

void amc_stock_collide(cpSpace *space) {
    while (space->arbiters->num > 0) {
        cpArbiter *arbiter = cpArrayPop(space->arbiters);
        arbiter->state = CP_ARBITER_STATE_NORMAL;
        cpArbiterUnthread(arbiter);
    }
    cpSpacePushFreshContactBuffer(space);

    cpSpaceLock(space);
    cpSpatialIndexReindexQuery(space->dynamicShapes, collide, space);
    cpSpaceUnlock(space, cpFalse);
    cpSpaceProcessComponents(space, space->curr_dt);
    cpSpaceLock(space);
    cpHashSetFilter(space->cachedArbiters, age, space);
    cpSpaceUnlock(space, cpFalse);
}
