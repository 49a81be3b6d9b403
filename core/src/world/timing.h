/* These functions tell a loop's timeline which hook is about to run. The time counts towards that
 * hook until the next is named, or until amc_timeline_leave_hook. */
#ifndef AMC_WORLD_TIMING_H
#define AMC_WORLD_TIMING_H

#include "world/tick.h"
#include "world/world.h"

/* A null node is the Application. The timeline must have an attribution. */
void amc_attribute_to_node(const amc_world *world, const amc_node *node, amc_hook hook);

/* Updates and refreshes are always timed by name, and other hooks only with an attribution. */

static inline void amc_time_update(const amc_world *world, amc_timeline *timeline,
                                   const amc_control_node *control) {
    if (timeline->attribution) {
        amc_attribute_to_node(world, &control->node, AMC_HOOK_UPDATE);
    } else {
        amc_stopwatch_run(&timeline->controls, AMC_SUBJECT_CONTROL, AMC_HOOK_UPDATE,
                          control->kind->desc.name);
    }
}

static inline void amc_time_tick_hook(amc_timeline *timeline,
                                      const amc_control_tick_side *tick_side, amc_hook hook) {
    amc_subject subject = tick_side->owner ? AMC_SUBJECT_CONTROL : AMC_SUBJECT_MANAGER;
    const char *name = tick_side->kind->desc.name;
    if (timeline->attribution) {
        amc_owners owners = {tick_side->manager.id, tick_side->controlee.id};
        amc_timeline_run_hook(timeline, (amc_site){subject, hook, name, owners});
    } else if (hook == AMC_HOOK_REFRESH) {
        amc_stopwatch_run(&timeline->controls, subject, hook, name);
    }
}

#endif
