/* A pair is two shapes that are near enough to be tested for contact. */
#ifndef AMC_STEPPER_BROAD_PHASE_PAIR_H
#define AMC_STEPPER_BROAD_PHASE_PAIR_H

#include <chipmunk/chipmunk.h>

#include <stdbool.h>
#include <stdint.h>

typedef struct amc_pair {
    /* These are the ids of the proxies, in the order of the arbiter's shapes. */
    uint32_t a, b;
    /* This is null unless the shapes have touched of late. It dangles once either is removed. */
    cpArbiter *arbiter;

    /* The rest serves the sub-steps. The pair's last contact had this slot, which may be another
     * pair's by now. */
    uint32_t slot;
    /* The handlers last accepted the shapes as a first contact, or last let them pass. */
    bool is_first_contact, is_passing;
} amc_pair;

#endif
