/* The power needs the exponential of an argument that is more precise than a double. */
#ifndef AMC_MATHS_EXP_H
#define AMC_MATHS_EXP_H

/* Returns exp(head + tail). The tail is below 2^-14 in magnitude, unless the head alone overflows
 * or underflows the result, and then it is ignored. */
double amc_exp_of_sum(double head, double tail);

#endif
