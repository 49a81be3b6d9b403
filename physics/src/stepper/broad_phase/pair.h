/* A pair is two shapes that are near enough to be tested for contact. */
#ifndef AMC_STEPPER_BROAD_PHASE_PAIR_H
#define AMC_STEPPER_BROAD_PHASE_PAIR_H

#include <chipmunk/chipmunk.h>

#include <stdint.h>

typedef struct amc_pair {
    /* These are the ids of the proxies, in the order of the arbiter's shapes. */
    uint32_t a, b;
    /* This is null unless the shapes have touched of late. It dangles once either is removed. */
    cpArbiter *arbiter;
} amc_pair;

#endif
