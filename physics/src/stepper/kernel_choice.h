/* Lets tests run the portable kernel on a processor that has a wider one. */
#ifndef AMC_STEPPER_KERNEL_CHOICE_H
#define AMC_STEPPER_KERNEL_CHOICE_H

#include <amc/stepper.h>

#include <stdbool.h>

/* Returns whether that is a change. */
bool amc_stepper_use_portable_kernel(amc_stepper *stepper);

#endif
