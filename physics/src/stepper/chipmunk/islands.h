/* Puts islands to sleep. An island is a set of dynamic bodies that are connected by contacts or
 * joints; Chipmunk calls it a component or a group. It sleeps once all of it has been idle for long
 * enough. Chipmunk finds every island in every step, but here a search starts only from a body that
 * is due to sleep. */
#ifndef AMC_STEPPER_CHIPMUNK_ISLANDS_H
#define AMC_STEPPER_CHIPMUNK_ISLANDS_H

#include "stepper/chipmunk/bodies.h"

#include <stdbool.h>

/* Puts the idle islands to sleep. Sleeping is on, the contact graph is up to date, and the space is
 * not locked. */
void amc_islands_sleep(cpSpace *space);

/* Wakes the bodies that are jointed to a kinematic one. The space is not locked. */
void amc_islands_wake_held(cpSpace *space);

/* Adds `dt` to the idle time of each slow body, and resets that of the others. It is called before
 * this step's contacts wake anything. Returns whether any body is due to sleep. */
bool amc_islands_count_idle_time(cpSpace *space, double dt);

/* These two are its parts: one for the step, and one for each body. */

static inline double amc_idle_speed_squared(const cpSpace *space, double dt) {
    double speed = space->idleSpeedThreshold;
    return speed != 0 ? speed * speed : cpvlengthsq(space->gravity) * dt * dt;
}

static inline bool amc_count_idle_time(const cpSpace *space, cpBody *body, double idle_squared,
                                       double dt) {
    if (!amc_is_dynamic(body)) return false;
    double spin = body->w * body->w;
    double energy = cpvlengthsq(body->v) * body->m + (spin != 0 ? spin * body->i : 0);
    bool idle = energy <= body->m * idle_squared;
    body->sleeping.idleTime = idle ? body->sleeping.idleTime + dt : 0;
    return body->sleeping.idleTime >= space->sleepTimeThreshold;
}

#endif
