/* These are the exact operations from which the maths is built.
 *
 * IEEE 754 fixes the result of +, -, * and / to the last bit, so code that uses only those and
 * integers gives the same bits everywhere, as long as the compiler neither fuses nor reorders them.
 * The order of the operations in this folder is therefore part of each result: recordings depend
 * on it.
 *
 * To come close to half a unit in the last place (ulp), each function keeps its large terms exact,
 * gathers the small ones apart, and rounds once when it adds the two. A sum is kept exact by
 * recovering its rounding error, and a product by cutting its factors short beforehand. */
#ifndef AMC_MATHS_ARITHMETIC_H
#define AMC_MATHS_ARITHMETIC_H

#include <amc/internal/bytes.h>

#include <float.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>

_Static_assert(sizeof(double_t) == sizeof(double), "amc needs each operation rounded to a double");

enum { AMC_FRACTION_BITS = 52, AMC_EXPONENT_BIAS = 1023 };

/* This is the number head + tail, which has more precision than one double. In a constant, the tail
 * is the double nearest to what the head leaves of the true value. */
typedef struct amc_double_double {
    double head, tail;
} amc_double_double;

static inline bool amc_is_finite(double value) {
    return fabs(value) <= DBL_MAX;
}

static inline bool amc_has_sign_bit(double value) {
    return amc_double_bits(value) >> 63;
}

/* Every NaN result is this one, since the NaN that arithmetic makes differs between x86 and ARM. */
static inline double amc_canonical_nan(void) {
    return amc_double_from_bits(0x7FF8000000000000u);
}

/* Keeps the first 26 significant bits. The product of two such numbers is exact, and so is what
 * remains when one is subtracted from the value that it came from. */
static inline double amc_leading_half(double value) {
    return amc_double_from_bits(amc_double_bits(value) >> 27 << 27);
}

/* Returns the rounded sum and its rounding error (Dekker's Fast2Sum). The two are exactly a + b if
 * |a| >= |b|, or if a is a multiple of b's last place, as zero is. */
static inline amc_double_double amc_exact_sum(double a, double b) {
    double sum = a + b;
    return (amc_double_double){sum, (a - sum) + b};
}

/* This is a whole number in two forms. `low_bits` is the number modulo 2^32. */
typedef struct amc_whole {
    double value;
    uint32_t low_bits;
} amc_whole;

/* Rounds a value below 2^51 in magnitude, with ties to even. The doubles around 1.5 * 2^52 are the
 * whole numbers, so adding that does the rounding and leaves the result in the lowest bits. */
static inline amc_whole amc_nearest_whole(double value) {
    double shifted = value + 0x1.8p52;
    return (amc_whole){shifted - 0x1.8p52, (uint32_t)amc_double_bits(shifted)};
}

#endif
