/* The cosine and sine of an angle, found together. */
#ifndef AMC_STEPPER_SIMD_ROTATION_H
#define AMC_STEPPER_SIMD_ROTATION_H

#include "stepper/simd/double2.h"

#include <amc/maths.h>

#include <chipmunk/chipmunk.h>

/* Returns the cosine and sine to within two units in the last place, with the same bits everywhere,
 * and sooner than amc_sin_cos. Whole quarter turns are taken off, and what is left goes through
 * both Taylor series at once. */
static inline cpVect amc_rotation_by(double angle) {
    static const double2 terms[] = {
        {-1 / 2.0, -1 / 6.0},
        {1 / 24.0, 1 / 120.0},
        {-1 / 720.0, -1 / 5040.0},
        {1 / 40320.0, 1 / 362880.0},
        {-1 / 3628800.0, -1 / 39916800.0},
        {1 / 479001600.0, 1 / 6227020800.0},
        {-1 / 87178291200.0, -1 / 1307674368000.0},
        {1 / 20922789888000.0, 1 / 355687428096000.0},
    };
    static const cpVect quarter_turns[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    /* These two add up to π/2. The first is short, so that its multiples are exact. */
    const double quarter_head = 0x1.921fb544p+0, quarter_tail = 0x1.0b4611a626331p-34;
    const double quarters_per_radian = 0x1.45f306dc9c883p-1;
    if (!(fabs(angle) < 1e6)) return cpv(amc_cos(angle), amc_sin(angle));

    int quarters = (int)(angle * quarters_per_radian + copysign(0.5, angle));
    double x = (angle - quarters * quarter_head) - quarters * quarter_tail;
    double x2 = x * x, x4 = x2 * x2;
    double2 low = (terms[0] + terms[1] * x2) + (terms[2] + terms[3] * x2) * x4;
    double2 high = (terms[4] + terms[5] * x2) + (terms[6] + terms[7] * x2) * x4;
    double2 series = (low + high * (x4 * x4)) * x2;
    return cpvrotate(cpv(1 + series[0], x + x * series[1]), quarter_turns[quarters & 3]);
}

/* Most bodies that never turn have no angle, and this is quicker for them. */
static inline cpVect amc_body_rotation(double angle) {
    return fabs(angle) < 1e-8 ? cpv(1, angle) : amc_rotation_by(angle);
}

/* Returns the transform of a body whose centre of mass, at `own_centre` in its own coordinates, is
 * at `centre` in the world's. */
static inline cpTransform amc_transform_of(cpVect centre, cpVect turn, cpVect own_centre) {
    cpVect origin = cpvsub(centre, cpvrotate(own_centre, turn));
    return (cpTransform){turn.x, turn.y, -turn.y, turn.x, origin.x, origin.y};
}

#endif
