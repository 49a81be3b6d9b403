/* Sine, cosine, arctangent, exponential, logarithm and power, with the same bits on every platform.
 *
 * The C library's versions differ in the last bit between systems, and even between processors,
 * which is enough to make a replay drift. Use these for whatever decides what happens next.
 *
 * Each takes any double, treats zeros, infinities and NaN as its namesake in <math.h> does, and is
 * within 0.6 units in the last place of the true value, so a true value that a double can hold is
 * returned exactly. Every NaN result has the bits 0x7FF8000000000000. They run on any thread, need
 * no Application and leave errno alone.
 *
 * They need the default rounding mode. On a thread that flushes subnormal numbers to zero, a
 * subnormal argument may count as zero and a result no larger than DBL_MIN may become zero; no
 * other result changes. */
#ifndef AMC_MATHS_H
#define AMC_MATHS_H

#include <amc/base.h>

AMC_BEGIN_DECLS

/** Returns the sine of an angle in radians. A huge angle loses no accuracy. */
double amc_sin(double angle);

/** Returns the cosine of an angle in radians. A huge angle loses no accuracy. */
double amc_cos(double angle);

/** Stores exactly what amc_sin and amc_cos return, in less time than the two calls take. Neither
 *  pointer may be NULL. */
void amc_sin_cos(double angle, double *sine, double *cosine);

/** Returns the angle from the positive x axis to the point (x, y), in radians from -π to π. */
double amc_atan2(double y, double x);

/** Returns e to the power of `exponent`. */
double amc_exp(double exponent);

/** Returns the natural logarithm, which <math.h> calls `log`. */
double amc_ln(double x);

/** Returns `base` to the power of `exponent`. A finite negative base needs a whole exponent, and
 *  gives NaN with a fractional one. */
double amc_pow(double base, double exponent);

AMC_END_DECLS

#endif
