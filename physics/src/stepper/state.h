/* All that a stepper holds. */
#ifndef AMC_STEPPER_STATE_H
#define AMC_STEPPER_STATE_H

#include "stepper/narrow_phase/narrow_phase.h"
#include "stepper/solver/solver.h"

#include <amc/stepper.h>

struct amc_stepper {
    cpSpace *space;
    bool supported;      /* this is the Chipmunk whose insides it knows */
    bool has_index;      /* the space's shapes are in `proxies` */
    bool index_replaced; /* and Chipmunk has since freed the index that led to them */
    bool has_arbiters;   /* every arbiter is in its pair, as of `stamp` */
    bool has_warned;     /* of a lack of memory */
    cpTimestamp stamp;
    /* Counts the steps since the first shape, and times the work that is done only now and then. A
     * scene so runs the same however long its space stood empty. */
    uint64_t age;

    amc_proxies proxies;
    amc_pairs pairs;
    amc_narrow_phase narrow;
    amc_solver solver;
    AMC_ARRAY(uint32_t) solids_found; /* by the box queries that are under way */
};

/* Whether its pairs hold the space's arbiters, as they do unless cpSpaceStep ran last. */
static inline bool amc_is_paired_up(const amc_stepper *stepper) {
    return stepper->has_arbiters && stepper->stamp == stepper->space->stamp;
}

#endif
