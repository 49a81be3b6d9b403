/* A stepper's two methods. Each is called once the space has been taken over and given the step's
 * stamp and length. */
#ifndef AMC_STEPPER_STEPS_H
#define AMC_STEPPER_STEPS_H

#include "stepper/state.h"

#include <amc/internal/timing.h>

void amc_run_tuned_step(amc_stepper *stepper, double previous_dt, amc_timeline *timeline);
void amc_run_sub_steps(amc_stepper *stepper, double previous_dt, amc_timeline *timeline);

#endif
