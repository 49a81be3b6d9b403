/* The parts of cpSpaceStep that let Chipmunk carry on from where the tuned step has stopped. */
#ifndef AMC_STEPPER_CHIPMUNK_STOCK_STEP_H
#define AMC_STEPPER_CHIPMUNK_STOCK_STEP_H

#include <chipmunk/chipmunk.h>

/* Copies the contact points of every awake arbiter into the space's own buffers, so that the
 * stepper's can be freed. The space must have been stepped. */
void amc_stock_reclaim_points(cpSpace *space);

/* Does what cpSpaceStep does between moving the bodies and solving: it finds contacts, puts islands
 * to sleep, and calls separate handlers. The space is not locked, and has no stepper's shapes. */
void amc_stock_collide(cpSpace *space);

#endif
