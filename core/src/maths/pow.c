/* This file computes the power, as exp(y ln x).
 *
 * An absolute error in y ln x becomes a relative error in the result, and y ln x can be as large as
 * 745, so the logarithm and the product are both carried well beyond a double. The whole error is
 * the exponential's 0.52 ulp, and up to 0.08 more where a base near 1 is raised almost to overflow
 * or underflow. That is close enough for a power that a double can hold to come out exactly, with
 * no case of its own. */
#include "exp.h"
#include "logarithm.h"

#include <amc/maths.h>

/* The base must be finite and above zero, and the exponent must be finite. */
static double ordinary_power(double base, double exponent) {
    amc_double_double logarithm = amc_precise_logarithm(base);
    double leading = amc_leading_half(exponent);
    return amc_exp_of_sum(leading * logarithm.head,
                          (exponent - leading) * logarithm.head + exponent * logarithm.tail);
}

/* From 2^53 on, every double is an even whole number, and C treats the infinities as such. */
static bool is_whole(double value) {
    return fabs(value) >= 0x1p53 || (double)(int64_t)value == value;
}

static bool is_odd(double value) {
    return fabs(value) < 0x1p53 && is_whole(value) && (int64_t)value % 2 != 0;
}

/* The base must not be negative, the exponent must not be zero, and neither may be NaN. */
static double power_of_magnitude(double base, double exponent) {
    if (base == 1) return 1;
    if (base == 0 || !amc_is_finite(base) || !amc_is_finite(exponent))
        return (base > 1) == (exponent > 0) ? HUGE_VAL : 0;
    return ordinary_power(base, exponent);
}

double amc_pow(double base, double exponent) {
    if (base > 0 && base <= DBL_MAX && amc_is_finite(exponent))
        return ordinary_power(base, exponent);

    if (exponent == 0 || base == 1) return 1;
    if (isunordered(base, exponent)) return amc_canonical_nan();
    if (base < 0 && amc_is_finite(base) && !is_whole(exponent)) return amc_canonical_nan();
    double magnitude = power_of_magnitude(fabs(base), exponent);
    return is_odd(exponent) ? copysign(magnitude, base) : magnitude;
}
