/* This file computes the sine and the cosine.
 *
 * The angle is written as n π/32 + r with |r| <= π/64. With S and C the sine and cosine of n π/32,
 * which come from a table,
 *
 *     sin(angle) = S + C r + C (sin r - r) + S (cos r - 1)
 *
 * and the cosine is the sine a quarter turn on. The leading bits of S + C r are added exactly. The
 * last two terms come from Taylor series, cut off below 2^-65, and are at most 1/300 of the result,
 * so their rounding errors count for little. The whole error is below 0.52 ulp. */
#include "reduction.h"

#include <amc/maths.h>

/* Below this angle, the sine rounds to the angle and the cosine to 1. */
#define TINY_ANGLE 0x1p-27

/* Entry n is sin(n π/32). Its head is the nearest multiple of 2^-26. */
static const amc_double_double sines[AMC_STEPS_PER_TURN] = {
    {0, 0},
    {0x1.917a6cp-4, -0x1.eb25ea0f138c7p-31},
    {0x1.8f8b84p-3, -0x1.cb2cfaa4da337p-30},
    {0x1.294063p-2, -0x1.2a60fa574a369p-30},
    {0x1.87de2ap-2, 0x1.abaa58b469891p-28},
    {0x1.e2b5d4p-2, -0x1.fe4271387c9dcp-28},
    {0x1.1c73b38p-1, 0x1.ae68c86c9774ap-29},
    {0x1.44cf328p-1, -0x1.7b7114f3fc4afp-28},
    {0x1.6a09e68p-1, -0x1.80c4336f74d05p-29},
    {0x1.8bc8068p-1, 0x1.8a8ba05a743dap-28},
    {0x1.a9b6628p-1, 0x1.0ea1a3033ec62p-29},
    {0x1.c38b2fp-1, 0x1.80bdb0d23e9d1p-29},
    {0x1.d906bdp-1, -0x1.9ae573aea067cp-30},
    {0x1.e9f4158p-1, -0x1.39d225a27d387p-29},
    {0x1.f6297dp-1, -0x1.1469faa77a357p-34},
    {0x1.fd88dap-1, 0x1.e89292cf04139p-28},
    {1, 0},
    {0x1.fd88dap-1, 0x1.e89292cf04139p-28},
    {0x1.f6297dp-1, -0x1.1469faa77a357p-34},
    {0x1.e9f4158p-1, -0x1.39d225a27d387p-29},
    {0x1.d906bdp-1, -0x1.9ae573aea067cp-30},
    {0x1.c38b2fp-1, 0x1.80bdb0d23e9d1p-29},
    {0x1.a9b6628p-1, 0x1.0ea1a3033ec62p-29},
    {0x1.8bc8068p-1, 0x1.8a8ba05a743dap-28},
    {0x1.6a09e68p-1, -0x1.80c4336f74d05p-29},
    {0x1.44cf328p-1, -0x1.7b7114f3fc4afp-28},
    {0x1.1c73b38p-1, 0x1.ae68c86c9774ap-29},
    {0x1.e2b5d4p-2, -0x1.fe4271387c9dcp-28},
    {0x1.87de2ap-2, 0x1.abaa58b469891p-28},
    {0x1.294063p-2, -0x1.2a60fa574a369p-30},
    {0x1.8f8b84p-3, -0x1.cb2cfaa4da337p-30},
    {0x1.917a6cp-4, -0x1.eb25ea0f138c7p-31},
    {0, 0},
    {-0x1.917a6cp-4, 0x1.eb25ea0f138c7p-31},
    {-0x1.8f8b84p-3, 0x1.cb2cfaa4da337p-30},
    {-0x1.294063p-2, 0x1.2a60fa574a369p-30},
    {-0x1.87de2ap-2, -0x1.abaa58b469891p-28},
    {-0x1.e2b5d4p-2, 0x1.fe4271387c9dcp-28},
    {-0x1.1c73b38p-1, -0x1.ae68c86c9774ap-29},
    {-0x1.44cf328p-1, 0x1.7b7114f3fc4afp-28},
    {-0x1.6a09e68p-1, 0x1.80c4336f74d05p-29},
    {-0x1.8bc8068p-1, -0x1.8a8ba05a743dap-28},
    {-0x1.a9b6628p-1, -0x1.0ea1a3033ec62p-29},
    {-0x1.c38b2fp-1, -0x1.80bdb0d23e9d1p-29},
    {-0x1.d906bdp-1, 0x1.9ae573aea067cp-30},
    {-0x1.e9f4158p-1, 0x1.39d225a27d387p-29},
    {-0x1.f6297dp-1, 0x1.1469faa77a357p-34},
    {-0x1.fd88dap-1, -0x1.e89292cf04139p-28},
    {-1, 0},
    {-0x1.fd88dap-1, -0x1.e89292cf04139p-28},
    {-0x1.f6297dp-1, 0x1.1469faa77a357p-34},
    {-0x1.e9f4158p-1, 0x1.39d225a27d387p-29},
    {-0x1.d906bdp-1, 0x1.9ae573aea067cp-30},
    {-0x1.c38b2fp-1, -0x1.80bdb0d23e9d1p-29},
    {-0x1.a9b6628p-1, -0x1.0ea1a3033ec62p-29},
    {-0x1.8bc8068p-1, -0x1.8a8ba05a743dap-28},
    {-0x1.6a09e68p-1, 0x1.80c4336f74d05p-29},
    {-0x1.44cf328p-1, 0x1.7b7114f3fc4afp-28},
    {-0x1.1c73b38p-1, -0x1.ae68c86c9774ap-29},
    {-0x1.e2b5d4p-2, 0x1.fe4271387c9dcp-28},
    {-0x1.87de2ap-2, -0x1.abaa58b469891p-28},
    {-0x1.294063p-2, 0x1.2a60fa574a369p-30},
    {-0x1.8f8b84p-3, 0x1.cb2cfaa4da337p-30},
    {-0x1.917a6cp-4, 0x1.eb25ea0f138c7p-31},
};

/* The sine and the cosine of one angle share these values. */
typedef struct expansion {
    uint32_t steps;
    /* This is sin r, and its head has at most 26 bits. */
    amc_double_double sine;
    double cosine_minus_one;
} expansion;

/* Subtracts n π/32 in three parts (Cody and Waite's method). Below 2^22, n has at most 26 bits and
 * the first two parts come off exactly. The third errs by 2^-106 of the angle, which is too much
 * only if nearly all of the angle cancels and the sine or the cosine is near zero there. */
static inline amc_reduced_angle reduce(double angle) {
    const double steps_per_radian = 0x1.45f306dc9c883p+3; /* 32/π */
    amc_whole n = amc_nearest_whole(angle * steps_per_radian);
    double head = (angle - n.value * AMC_STEP_HIGH) - n.value * AMC_STEP_MIDDLE;
    bool is_right_angle = n.low_bits % (AMC_STEPS_PER_TURN / 4) == 0;
    if (fabs(angle) >= 0x1p22 || (fabs(head) < fabs(angle) * 0x1p-40 && is_right_angle))
        return amc_reduce_angle_exactly(angle);
    return (amc_reduced_angle){n.low_bits, {head, n.value * -AMC_STEP_LOW}};
}

static inline expansion expand(amc_reduced_angle angle) {
    double r = angle.remainder.head + angle.remainder.tail, r2 = r * r, r4 = r2 * r2;
    double leading = amc_leading_half(angle.remainder.head);
    double rest = (angle.remainder.head - leading) + angle.remainder.tail;
    double odd = (-1.0 / 6 + r2 * (1.0 / 120)) + r4 * (-1.0 / 5040 + r2 * (1.0 / 362880));
    double even = (-1.0 / 2 + r2 * (1.0 / 24)) + r4 * (-1.0 / 720 + r2 * (1.0 / 40320));
    return (expansion){angle.steps, {leading, rest + r * r2 * odd}, r2 * even};
}

static inline double sine_of(expansion r) {
    amc_double_double s = sines[r.steps % AMC_STEPS_PER_TURN];
    amc_double_double c = sines[(r.steps + AMC_STEPS_PER_TURN / 4) % AMC_STEPS_PER_TURN];
    amc_double_double large = amc_exact_sum(s.head, c.head * r.sine.head);
    double small = (c.head + c.tail) * r.sine.tail + (s.head + s.tail) * r.cosine_minus_one;
    return large.head + ((large.tail + (s.tail + c.tail * r.sine.head)) + small);
}

static inline double cosine_of(expansion r) {
    r.steps += AMC_STEPS_PER_TURN / 4;
    return sine_of(r);
}

double amc_sin(double angle) {
    if (fabs(angle) < TINY_ANGLE) return angle;
    return amc_is_finite(angle) ? sine_of(expand(reduce(angle))) : amc_canonical_nan();
}

double amc_cos(double angle) {
    if (fabs(angle) < TINY_ANGLE) return 1;
    return amc_is_finite(angle) ? cosine_of(expand(reduce(angle))) : amc_canonical_nan();
}

void amc_sin_cos(double angle, double *sine, double *cosine) {
    if (fabs(angle) < TINY_ANGLE) {
        *sine = angle;
        *cosine = 1;
    } else if (amc_is_finite(angle)) {
        expansion r = expand(reduce(angle));
        *sine = sine_of(r);
        *cosine = cosine_of(r);
    } else {
        *sine = *cosine = amc_canonical_nan();
    }
}
