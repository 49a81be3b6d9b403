/* Puts to sleep each group of touching or jointed bodies that has been idle for long enough. */
#ifndef AMC_STEPPER_CHIPMUNK_ISLANDS_H
#define AMC_STEPPER_CHIPMUNK_ISLANDS_H

#include <chipmunk/chipmunk.h>

#include <stdbool.h>

/* Sleeping is on, the contact graph is up to date, and the space is not locked. */
void amc_islands_sleep(cpSpace *space, bool any_due);

/* Before this step's contacts wake anything. Returns whether any body is due to sleep. */
bool amc_islands_count_idle_time(cpSpace *space, double dt);

#endif
