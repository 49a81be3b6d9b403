/* The power needs the natural logarithm to more than a double's precision. */
#ifndef AMC_MATHS_LOGARITHM_H
#define AMC_MATHS_LOGARITHM_H

#include "arithmetic.h"

/* `x` must be finite and above zero. The head of the result has at most 26 bits. */
amc_double_double amc_precise_logarithm(double x);

#endif
