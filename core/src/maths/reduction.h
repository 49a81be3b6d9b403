/* Argument reduction gives an angle as a whole number of steps of π/32 and a small remainder. */
#ifndef AMC_MATHS_REDUCTION_H
#define AMC_MATHS_REDUCTION_H

#include "arithmetic.h"

enum { AMC_STEPS_PER_TURN = 64 };

/* These three add up to π/32. The first is its nearest multiple of 2^-30, and the second is the
 * multiple of 2^-57 nearest to what is left, so neither has more than 27 significant bits. */
#define AMC_STEP_HIGH 0x1.921fb54p-4
#define AMC_STEP_MIDDLE 0x1.10b462p-34
#define AMC_STEP_LOW (-0x1.cb3b399d747f2p-59)

typedef struct amc_reduced_angle {
    /* The count of steps is right only modulo AMC_STEPS_PER_TURN. */
    uint32_t steps;
    /* The remainder is in radians, and at most about half a step either way. */
    amc_double_double remainder;
} amc_reduced_angle;

/* Reduces any finite angle of at least 2^-12 in magnitude, with a relative error below 2^-70 in
 * the remainder wherever the sine or the cosine is near zero. */
amc_reduced_angle amc_reduce_angle_exactly(double angle);

#endif
