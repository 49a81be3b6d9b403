/* Passing a space from Chipmunk's step to the tuned one, and back. */
#ifndef AMC_STEPPER_TAKEOVER_H
#define AMC_STEPPER_TAKEOVER_H

#include "stepper/state.h"

/* Before a step: does whatever is needed for the stepper to have the space's shapes and arbiters,
 * which is usually nothing. False when out of memory; the space is then Chipmunk's. */
bool amc_take_over(amc_stepper *stepper);

/* Finds the new pairs. It starts afresh, and gives the pairs the space's arbiters, the first time
 * and whenever boxes have grown too coarse. False when out of memory. The space is not locked. */
bool amc_find_pairs(amc_stepper *stepper);

/* Leaves nothing in the space that refers to the stepper. It cannot fail. */
void amc_hand_back(amc_stepper *stepper);

/* Out of memory, steps go on through Chipmunk's functions, whose results differ. Says so, once. */
void amc_warn_of_fallback(amc_stepper *stepper);

#endif
