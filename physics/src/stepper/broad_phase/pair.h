/* Two shapes that are near enough to be tested for contact. */
#ifndef AMC_STEPPER_BROAD_PHASE_PAIR_H
#define AMC_STEPPER_BROAD_PHASE_PAIR_H

#include <chipmunk/chipmunk.h>

#include <stdint.h>

typedef struct amc_pair {
    uint32_t a, b;      /* proxies, in the order of the arbiter's shapes */
    cpArbiter *arbiter; /* or null; dangles once either shape is gone */
} amc_pair;

#endif
