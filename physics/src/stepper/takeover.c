#include "stepper/takeover.h"

#include "stepper/chipmunk/arbiters.h"
#include "stepper/chipmunk/waking.h"
#include "stepper/spatial_index.h"

#include <amc/log.h>

static bool has_a_pair(const amc_proxies *proxies, const cpArbiter *arbiter) {
    return amc_pair_holds(&proxies->all.items[arbiter->a->hashid],
                          &proxies->all.items[arbiter->b->hashid]);
}

/* So that their arbiters, which no pair would take, come back into the space's cache. */
static void wake_sleepers_that_lost_their_support(amc_proxies *proxies) {
    for (size_t id = 0; id < proxies->all.count; id++) {
        const amc_proxy *proxy = &proxies->all.items[id];
        if (proxy->role != AMC_ROLE_ASLEEP) continue;
        bool supported = true;
        CP_BODY_FOREACH_ARBITER(proxy->shape->body, arbiter) {
            supported &= has_a_pair(proxies, arbiter);
        }
        if (!supported) amc_wake(proxy->shape->body);
    }
}

static cpArbiter *arbiter_between(const cpSpace *space, const cpShape *a, const cpShape *b) {
    cpBody *sleeper = a->body->sleeping.root ? a->body : b->body;
    if (sleeper->sleeping.root) {
        CP_BODY_FOREACH_ARBITER(sleeper, arbiter) {
            if ((arbiter->a == a && arbiter->b == b) || (arbiter->a == b && arbiter->b == a))
                return arbiter;
        }
    }
    return amc_arbiter_find(space, a, b);
}

static amc_pair pair_of(cpArbiter *arbiter) {
    return (amc_pair){(uint32_t)arbiter->a->hashid, (uint32_t)arbiter->b->hashid, arbiter};
}

static cpBool keep_if_paired(void *cached, void *context) {
    cpArbiter *arbiter = cached;
    amc_stepper *stepper = context;
    if (!has_a_pair(&stepper->proxies, arbiter)) {
        if (amc_arbiter_suspend(arbiter) &&
            amc_dormant_add(&stepper->pairs.dormant, pair_of(arbiter)))
            return cpTrue;
        amc_arbiter_separate(stepper->space, arbiter);
        cpArrayPush(stepper->space->pooledArbiters, arbiter);
        return cpFalse;
    }
    if (!amc_arbiter_in_graph(arbiter)) amc_arbiter_leave_graph(arbiter);
    return cpTrue;
}

/* Every pair is new, and has no arbiter. */
static void adopt_arbiters(amc_stepper *stepper) {
    amc_proxies *proxies = &stepper->proxies;
    wake_sleepers_that_lost_their_support(proxies);
    amc_proxies_forget_changes(proxies);

    for (size_t i = 0; i < stepper->pairs.active.count; i++) {
        amc_pair *pair = &stepper->pairs.active.items[i];
        cpArbiter *arbiter = arbiter_between(stepper->space, proxies->all.items[pair->a].shape,
                                             proxies->all.items[pair->b].shape);
        if (arbiter) *pair = pair_of(arbiter);
    }
    cpSpaceLock(stepper->space);
    cpHashSetFilter(stepper->space->cachedArbiters, keep_if_paired, stepper);
    cpSpaceUnlock(stepper->space, cpFalse);
}

bool amc_find_pairs(amc_stepper *stepper) {
    amc_pairs *pairs = &stepper->pairs;
    if (!amc_pairs_find(pairs, &stepper->proxies)) return false;
    if (pairs->unresolved_size > 0) {
        if (!amc_proxies_remap(&stepper->proxies, pairs->unresolved_size)) return false;
        amc_pairs_free(pairs);
        pairs->trusted = SIZE_MAX;
        stepper->has_arbiters = false;
        if (!amc_pairs_find(pairs, &stepper->proxies)) return false;
    }
    if (!stepper->has_arbiters) adopt_arbiters(stepper);
    stepper->has_arbiters = true;
    return true;
}

bool amc_take_over(amc_stepper *stepper) {
    bool stepped_by_another = stepper->has_arbiters && stepper->stamp != stepper->space->stamp;
    if (stepped_by_another || stepper->index_replaced) amc_hand_back(stepper);

    stepper->stamp = stepper->space->stamp;
    if (!stepper->has_index) stepper->has_index = amc_index_install(stepper);
    if (!stepper->has_index) return false;
    if (stepper->has_arbiters || amc_find_pairs(stepper)) return true;
    amc_hand_back(stepper);
    return false;
}

static void move_points_into_space(void *cached, void *space) {
    cpArbiter *arbiter = cached;
    if (arbiter->count == 0) return;
    arbiter->contacts = memmove(cpContactBufferGetArray(space), arbiter->contacts,
                                (size_t)arbiter->count * sizeof *arbiter->contacts);
    cpSpacePushContacts(space, arbiter->count);
}

void amc_hand_back(amc_stepper *stepper) {
    if (!stepper->has_index) return;
    if (stepper->narrow.points.items || stepper->narrow.old_points.items)
        cpHashSetEach(stepper->space->cachedArbiters, move_points_into_space, stepper->space);
    amc_narrow_phase_free(&stepper->narrow);
    amc_pairs_free(&stepper->pairs);
    amc_index_uninstall(stepper);
    stepper->has_index = stepper->has_arbiters = false;
}

void amc_warn_of_fallback(amc_stepper *stepper) {
    if (stepper->has_warned) return;
    stepper->has_warned = true;
    amc_log(AMC_LOG_WARNING, "amc_stepper_step: out of memory; Chipmunk's own step stands in "
                             "where it must, so this run will not repeat exactly");
}

static cpCollisionID collide(void *a, void *b, cpCollisionID id, void *space) {
    return cpSpaceCollideShapes(a, b, id, space);
}

static cpBool age(void *arbiter, void *space) {
    return cpSpaceArbiterSetFilter(arbiter, space);
}

void amc_hand_back_and_collide(amc_stepper *stepper) {
    cpSpace *space = stepper->space;
    amc_hand_back(stepper);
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
