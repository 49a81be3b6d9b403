/* The natural logarithm, to the more than double precision that the power needs. */
#ifndef AMC_MATHS_LOGARITHM_H
#define AMC_MATHS_LOGARITHM_H

#include "arithmetic.h"

/* Needs a finite x above zero. The head of the result has at most 26 bits. */
amc_double_double amc_precise_logarithm(double x);

#endif
