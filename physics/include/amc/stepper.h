/* The stepper: a faster or a better cpSpaceStep for any cpSpace, with or without the rest of amc.
 *
 * Bodies, shapes, joints, arbiters, handlers and queries stay Chipmunk's and work as before. A
 * stepper belongs to whichever thread owns its space. */
#ifndef AMC_STEPPER_H
#define AMC_STEPPER_H

#include <amc/options.h>

#include <chipmunk/chipmunk.h>

#if !CP_USE_DOUBLES
#error "amc needs a Chipmunk2D that uses doubles"
#endif

AMC_BEGIN_DECLS

typedef struct amc_stepper amc_stepper;

/** Takes over stepping a space, empty or populated; not from inside a step or a query. A space has
 *  one stepper at a time. Null, with the space unchanged, on misuse or when out of memory. With any
 *  Chipmunk but 7.0.3 it logs a note, and the stepper calls cpSpaceStep. */
amc_stepper *amc_stepper_new(cpSpace *space);

/** Chooses the method. With 1 to AMC_MAX_SUBSTEPS, each step is solved in that many sub-steps, and
 * 4 suits most scenes. With 0, which is the default, it is the tuned step, which is Chipmunk's
 * method made fast. It fails for any other number, and inside a step or a query. */
bool amc_stepper_set_substeps(amc_stepper *stepper, int substeps);

/** In place of cpSpaceStep; dt is in seconds. */
void amc_stepper_step(amc_stepper *stepper, double dt);

/** Before the space is freed. The space goes on working with cpSpaceStep. Null is ignored. */
void amc_stepper_free(amc_stepper *stepper);

AMC_END_DECLS

#endif
