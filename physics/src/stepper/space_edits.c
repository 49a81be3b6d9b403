#include "space_edits.h"

#include "arbiters.h"
#include "bodies.h"
#include "index.h"

/* An awake body has no next in its sleeping group, so pointing that at itself makes a mark. */
static bool is_leaving(const cpBody *body) {
    return body->sleeping.next == body;
}

static void end_by_removal(cpSpace *space, cpArbiter *arbiter) {
    bool touching = arbiter->state != CP_ARBITER_STATE_CACHED;
    arbiter->state = CP_ARBITER_STATE_INVALIDATED;
    if (touching) arbiter->handler->separateFunc(arbiter, space, arbiter->handler->userData);
    amc_arbiter_leave_graph(arbiter);
}

static cpBool keep_unless_leaving(void *cached, void *context) {
    cpArbiter *arbiter = cached;
    cpSpace *space = context;
    if (!is_leaving(arbiter->body_a) && !is_leaving(arbiter->body_b)) return cpTrue;
    end_by_removal(space, arbiter);
    cpArrayPush(space->pooledArbiters, arbiter);
    return cpFalse;
}

static void end_leaving_pairs(amc_stepper *stepper, const amc_pair_list *pairs) {
    const amc_proxy *all = stepper->proxies.all.items;
    for (size_t i = 0; i < pairs->count; i++) {
        amc_pair *pair = &pairs->items[i];
        const amc_proxy *a = &all[pair->a], *b = &all[pair->b];
        if (!(a->leaving | b->leaving) || !pair->arbiter || !a->shape || !b->shape) continue;
        end_by_removal(stepper->space, pair->arbiter);
        amc_arbiter_free(stepper->space, pair->arbiter);
        pair->arbiter = NULL;
    }
}

/* A stepper's pairs lead to the arbiters without visiting those of other bodies. */
static void end_contacts(cpSpace *space, cpBody *const *bodies, size_t count) {
    amc_stepper *stepper = amc_index_owner(space);
    if (!stepper || !stepper->has_arbiters || stepper->stamp != space->stamp) {
        cpHashSetFilter(space->cachedArbiters, keep_unless_leaving, space);
        return;
    }
    for (size_t i = 0; i < count; i++) {
        CP_BODY_FOREACH_SHAPE(bodies[i], shape) {
            stepper->proxies.all.items[shape->hashid].leaving = true;
        }
    }
    end_leaving_pairs(stepper, &stepper->pairs.active);
    end_leaving_pairs(stepper, &stepper->pairs.dormant);
}

static void sweep_arbiters(cpArray *arbiters) {
    int kept = 0;
    for (int i = 0; i < arbiters->num; i++) {
        cpArbiter *arbiter = arbiters->arr[i];
        if (arbiter->state != CP_ARBITER_STATE_INVALIDATED) arbiters->arr[kept++] = arbiter;
    }
    arbiters->num = kept;
}

static void sweep_bodies(cpArray *bodies) {
    int kept = 0;
    for (int i = 0; i < bodies->num; i++)
        if (!is_leaving(bodies->arr[i])) bodies->arr[kept++] = bodies->arr[i];
    bodies->num = kept;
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
    for (size_t i = 0; i < count; i++) bodies[i]->sleeping.next = bodies[i];

    cpSpaceLock(space);
    end_contacts(space, bodies, count);
    sweep_arbiters(space->arbiters);
    if (static_count > 0) sweep_bodies(space->staticBodies);
    if (static_count < count) sweep_bodies(space->dynamicBodies);
    for (size_t i = 0; i < count; i++) take_out(space, bodies[i]);
    cpSpaceUnlock(space, cpTrue);
}

void amc_space_rebalance(cpSpace *space) {
    if (amc_index_owner(space)) return;
    cpBBTreeOptimize(space->staticShapes);
    cpBBTreeOptimize(space->dynamicShapes);
}
