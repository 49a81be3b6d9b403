/* Puts islands to sleep. An island is a set of dynamic bodies that are connected by contacts or
 * joints; Chipmunk calls it a component or a group. It sleeps once all of it has been idle for long
 * enough. Chipmunk finds every island in every step, but here a search starts only from a body that
 * is due to sleep. */
#ifndef AMC_STEPPER_CHIPMUNK_ISLANDS_H
#define AMC_STEPPER_CHIPMUNK_ISLANDS_H

#include <chipmunk/chipmunk.h>

#include <stdbool.h>

/* Puts the idle islands to sleep. Sleeping is on, the contact graph is up to date, and the space is
 * not locked. */
void amc_islands_sleep(cpSpace *space);

/* Wakes the bodies that are jointed to a kinematic one. The space is not locked. */
void amc_islands_wake_held(cpSpace *space);

/* Adds `dt` to the idle time of each slow body, and resets that of the others. It is called before
 * this step's contacts wake anything. Returns whether any body is due to sleep. */
bool amc_islands_count_idle_time(cpSpace *space, double dt);

#endif
