#include "stepper/takeover.h"

#include "stepper/broad_phase/validate.h"
#include "stepper/chipmunk/arbiters.h"
#include "stepper/chipmunk/stock_step.h"
#include "stepper/chipmunk/waking.h"
#include "stepper/spatial_index.h"

#include <amc/log.h>

/* Validating the broad phase costs more than a step, so assertions do it only now and then. */
enum { STEPS_BETWEEN_VALIDATIONS = 16 };

static bool has_a_pair(const amc_proxies *proxies, const cpArbiter *arbiter) {
    return amc_should_be_paired(&proxies->all.items[arbiter->a->hashid],
                                &proxies->all.items[arbiter->b->hashid]);
}

/* Waking puts their arbiters, which no pair would take, back into the space's cache. */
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

static amc_pair pair_of(cpArbiter *arbiter) {
    return (amc_pair){(uint32_t)arbiter->a->hashid, (uint32_t)arbiter->b->hashid, arbiter};
}

static bool keep_if_paired(cpArbiter *arbiter, void *context) {
    amc_stepper *stepper = context;
    if (!has_a_pair(&stepper->proxies, arbiter)) {
        if (amc_arbiter_suspend(arbiter) &&
            amc_inactive_add(stepper->heap, &stepper->pairs.inactive, pair_of(arbiter)))
            return true;
        amc_arbiter_separate(stepper->space, arbiter);
        return false;
    }
    if (!amc_arbiter_in_graph(arbiter)) amc_arbiter_leave_graph(arbiter);
    return true;
}

/* Gives the space's arbiters to the pairs, which are all new, and separates those that are left. */
static void adopt_arbiters(amc_stepper *stepper) {
    amc_proxies *proxies = &stepper->proxies;
    wake_sleepers_that_lost_their_support(proxies);
    amc_proxies_clear_moved(proxies);

    for (size_t i = 0; i < stepper->pairs.active.count; i++) {
        amc_pair *pair = &stepper->pairs.active.items[i];
        cpArbiter *arbiter = amc_arbiter_find_even_asleep(
            stepper->space, proxies->all.items[pair->a].shape, proxies->all.items[pair->b].shape);
        if (arbiter) *pair = pair_of(arbiter);
    }
    cpSpaceLock(stepper->space);
    amc_arbiters_filter(stepper->space, keep_if_paired, stepper);
    cpSpaceUnlock(stepper->space, cpFalse);
}

/* The first time, and whenever the AABBs have grown too coarse, this starts afresh and gives the
 * pairs the space's arbiters. Returns false when out of memory. */
static bool find_pairs(amc_stepper *stepper) {
    amc_pairs *pairs = &stepper->pairs;
    if (!amc_pairs_find(pairs, &stepper->proxies)) return false;
    if (pairs->unresolved_size > 0) {
        if (!amc_proxies_remap(&stepper->proxies, pairs->unresolved_size)) return false;
        amc_pairs_free(pairs);
        pairs->verified_count = SIZE_MAX;
        stepper->has_arbiters = false;
        if (!amc_pairs_find(pairs, &stepper->proxies)) return false;
    }
    if (!stepper->has_arbiters) adopt_arbiters(stepper);
    stepper->has_arbiters = true;
    return true;
}

bool amc_run_broad_phase(amc_stepper *stepper) {
    amc_proxies *proxies = &stepper->proxies;
    amc_pairs *pairs = &stepper->pairs;
    amc_step_scratch *scratch = stepper->scratch;
    if (!find_pairs(stepper) ||
        !amc_pairs_sort(pairs, proxies, &scratch->sort, stepper->space->gravity, stepper->age) ||
        !amc_pairs_cull(pairs, proxies, &scratch->narrow.culled))
        return false;
    amc_proxies_clear_moved(proxies);
    AMC_ASSERT(stepper->age % STEPS_BETWEEN_VALIDATIONS != 1 ||
               (amc_proxies_are_valid(proxies) && amc_pairs_are_valid(pairs, proxies)));
    return true;
}

bool amc_take_over(amc_stepper *stepper) {
    bool stepped_by_another = stepper->has_arbiters && stepper->stamp != stepper->space->stamp;
    if (stepped_by_another || stepper->adapters_freed) amc_hand_back(stepper);

    stepper->stamp = stepper->space->stamp;
    if (!stepper->has_shapes) stepper->has_shapes = amc_spatial_index_install(stepper);
    if (!stepper->has_shapes) return false;
    if (stepper->has_arbiters || find_pairs(stepper)) return true;
    amc_hand_back(stepper);
    return false;
}

void amc_hand_back(amc_stepper *stepper) {
    if (!stepper->has_shapes) return;
    if (stepper->points.current.items || stepper->points.previous.items ||
        stepper->contacts.points.items)
        amc_stock_reclaim_points(stepper->space);
    amc_contact_table_free(&stepper->contacts);
    amc_array_free(&stepper->states.all);
    amc_array_free(&stepper->motions);
    stepper->last_solve = (amc_last_solve){0};
    amc_contact_points_free(&stepper->points);
    amc_pairs_free(&stepper->pairs);
    amc_spatial_index_uninstall(stepper);
    stepper->has_shapes = stepper->has_arbiters = false;
}

void amc_warn_of_fallback(amc_stepper *stepper) {
    if (stepper->has_warned) return;
    stepper->has_warned = true;
    amc_log(AMC_LOG_WARNING, "amc_stepper_step: out of memory; Chipmunk's own step stands in "
                             "where it must, so this run will not repeat exactly");
}
