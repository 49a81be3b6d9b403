/* The two passes that the sub-steps make over all awake bodies. With many bodies that touch little,
 * these are most of a step, and they wait on memory. So each does all that it can in one visit. */
#ifndef AMC_STEPPER_BODY_PASSES_H
#define AMC_STEPPER_BODY_PASSES_H

#include "stepper/state.h"

/* Catches up with the bodies that have been moved or given a velocity since the last step, and
 * lists those that are pushed. Returns false when out of memory. */
bool amc_bodies_check(amc_stepper *stepper);

/* Lets fall the bodies that the solver has left alone, moves all, brings their shapes along, and
 * counts their idle time. */
void amc_bodies_move(amc_stepper *stepper, const amc_schedule *steps);

#endif
