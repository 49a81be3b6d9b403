/* Waking bodies at a cost that does not depend on how many others sleep or touch them.
 *
 * cpBodyActivate, which nearly every setter calls, searches the space's sleeping islands for the
 * body's own, and then visits each of its contacts. All of these work with or without a stepper. */
#ifndef AMC_STEPPER_CHIPMUNK_WAKING_H
#define AMC_STEPPER_CHIPMUNK_WAKING_H

#include <chipmunk/chipmunk.h>

#include <stddef.h>

/* Does what cpBodyActivate does, but visits the contacts only of a body that was asleep or idle. */
void amc_wake(cpBody *body);

/* Wakes every body, and resets its idle time. The space is not locked. */
void amc_wake_all(cpSpace *space);

/* Makes it cheap for Chipmunk to wake this body next, if it sleeps and the space is not locked. */
void amc_prepare_to_wake(cpBody *body);

/* Between these two the body is awake and seems to touch nothing, so that Chipmunk's setters are
 * cheap. Nothing may be done meanwhile that adds or ends a contact. */
cpArbiter *amc_wake_and_hide_contacts(cpBody *body);
void amc_show_contacts(cpBody *body, cpArbiter *hidden);

/* These give the number of sleeping islands, and the awake bodies, kinematic ones included. */
size_t amc_count_sleeping_islands(const cpSpace *space);
size_t amc_count_awake(const cpSpace *space);
cpBody *amc_awake_body(const cpSpace *space, size_t index);

/* cpSpaceStep aborts if a pre-solve handler wakes a body, since it then links that body's contacts
 * twice. Called at the end of such a handler, this puts what it woke back to sleep, as one island,
 * and returns a body by which to wake that after the step. It returns null if there is no need. */
cpBody *amc_defer_waking(cpSpace *space);

#endif
