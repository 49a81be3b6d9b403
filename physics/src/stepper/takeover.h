/* Passing a space from Chipmunk's step to the tuned one, and back.
 *
 * To *take over* a space is to put its shapes in proxies and its arbiters in pairs. To *hand it
 * back* is to undo that, which happens when the stepper is freed or runs out of memory, and when
 * cpSpaceStep or cpSpaceUseSpatialHash has been called meanwhile. */
#ifndef AMC_STEPPER_TAKEOVER_H
#define AMC_STEPPER_TAKEOVER_H

#include "stepper/state.h"

/* Takes the space over before a step, which usually needs no work. Returns false when out of
 * memory, and the space is then Chipmunk's. */
bool amc_take_over(amc_stepper *stepper);

/* Finds the new pairs, sorts them now and then, and lists the candidates. The proxies are up to
 * date, and the space is not locked. Returns false when out of memory. */
bool amc_run_broad_phase(amc_stepper *stepper);

/* Leaves nothing in the space that refers to the stepper. It cannot fail. */
void amc_hand_back(amc_stepper *stepper);

/* Logs, once, that for lack of memory Chipmunk's functions stand in, whose results differ. */
void amc_warn_of_fallback(amc_stepper *stepper);

#endif
