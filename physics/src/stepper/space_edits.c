#include "stepper/space_edits.h"

#include "stepper/chipmunk/removal.h"
#include "stepper/chipmunk/stock_trees.h"
#include "stepper/spatial_index.h"

static void end_if_leaving(amc_removal *job, amc_pair *pair, const amc_proxy *all) {
    bool has_arbiter = pair->arbiter && all[pair->a].shape && all[pair->b].shape;
    if (has_arbiter && amc_removal_end_contact(job, pair->arbiter)) pair->arbiter = NULL;
}

/* A stepper's pairs lead to the arbiters without visiting those of other bodies. */
static void end_leaving_pairs(amc_removal *job) {
    const amc_stepper *stepper = amc_stepper_of(job->space);
    const amc_pairs *pairs = &stepper->pairs;
    const amc_proxy *all = stepper->proxies.all.items;
    for (size_t i = 0; i < pairs->active.count; i++) {
        amc_pair *pair = &pairs->active.items[i];
        if (amc_removal_may_include(job, pair->a) || amc_removal_may_include(job, pair->b))
            end_if_leaving(job, pair, all);
    }
    const amc_inactive_pairs *inactive = &pairs->inactive;
    for (size_t i = 0; i < job->count; i++) {
        CP_BODY_FOREACH_SHAPE(job->bodies[i], shape) {
            for (amc_pair_link link = amc_inactive_first(inactive, shape->hashid); link;
                 link = amc_inactive_next(inactive, link))
                end_if_leaving(job, amc_inactive_at(inactive, link), all);
        }
    }
}

void amc_space_remove_bodies(cpSpace *space, cpBody *const *bodies, size_t count) {
    const amc_stepper *stepper = amc_stepper_of(space);
    amc_removal_run(space, bodies, count,
                    stepper && amc_pairs_hold_arbiters(stepper) ? end_leaving_pairs : NULL);
}

void amc_space_rebalance(cpSpace *space) {
    if (amc_stepper_of(space)) return;
    cpSpatialIndex *resting = space->staticShapes, *awake = space->dynamicShapes;
    amc_stock_trees_build(space);
    cpSpatialIndexFree(resting);
    cpSpatialIndexFree(awake);
}
