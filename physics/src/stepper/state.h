/* All that a stepper holds, as state and as scratch. The rooms never see this: each is passed the
 * parts that it needs. */
#ifndef AMC_STEPPER_STATE_H
#define AMC_STEPPER_STATE_H

#include "stepper/broad_phase/pair_order.h"
#include "stepper/narrow_phase/narrow_phase.h"
#include "stepper/soft_solver/soft_solver.h"
#include "stepper/solver/solver.h"

#include <amc/stepper.h>

/* This is what a step rebuilds before it reads it, so no result depends on what it holds between
 * steps. The struct is a resource of the stepper's heap. */
typedef struct amc_step_scratch {
    amc_sort_buffers sort;
    amc_narrow_phase narrow;
    amc_solver solver;
    amc_collision_lists lists;
    amc_soft_solver soft;
    /* The box queries that are under way have found these proxies, and not yet reported them. */
    AMC_ARRAY(uint32_t) solids_found;
    /* These are the adapters of spatial_index.c, or null. They stay here when the space is handed
     * back, since a snapshot of the space may point to them. */
    void *adapters[2];
} amc_step_scratch;

/* Frees the arrays, which grow again as they are needed. */
void amc_step_scratch_clear(amc_step_scratch *scratch);

struct amc_stepper {
    /* The stepper and all that it keeps from step to step come from this heap. */
    amc_heap *heap;
    cpSpace *space;
    /* The Chipmunk in use is the version whose insides the stepper knows. */
    bool supported;
    /* The space's shapes are in `proxies`. */
    bool has_shapes;
    /* Chipmunk has since freed the adapters that led to those proxies. */
    bool adapters_freed;
    /* Every arbiter is in its pair, as of the space's step that `stamp` names. */
    bool has_arbiters;
    /* A lack of memory has been logged. */
    bool has_warned;
    cpTimestamp stamp;
    /* This counts the steps since the first shape, and times the work that is done only now and
     * then. A scene therefore runs the same however long its space stood empty. */
    uint64_t age;

    amc_proxies proxies;
    amc_pairs pairs;
    amc_contact_points points;
    amc_step_scratch *scratch;

    /* The rest serves the sub-steps, of which a step has this many, or none. */
    int substeps;
    amc_last_solve last_solve;
    /* The last step left some body idle for long enough. */
    bool any_due_to_sleep;
    /* These sum up the motions with which the last step left the space's bodies, in their order.
     * All of the capacity is in use. */
    AMC_ARRAY(uint64_t) motions;
    amc_shape_states states;
    amc_contact_table contacts;
};

/* Returns whether the pairs hold the space's arbiters, as they do unless cpSpaceStep ran last. */
static inline bool amc_pairs_hold_arbiters(const amc_stepper *stepper) {
    return stepper->has_arbiters && stepper->stamp == stepper->space->stamp;
}

#endif
