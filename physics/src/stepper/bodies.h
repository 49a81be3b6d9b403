/* What Chipmunk's getters say of a body, without the call. */
#ifndef AMC_STEPPER_BODIES_H
#define AMC_STEPPER_BODIES_H

#include <chipmunk/chipmunk_private.h>

#include <stdbool.h>

static inline bool amc_is_static(const cpBody *body) {
    return body->sleeping.idleTime == HUGE_VAL;
}

static inline bool amc_is_kinematic(const cpBody *body) {
    return body->m == HUGE_VAL && !amc_is_static(body);
}

static inline bool amc_is_dynamic(const cpBody *body) {
    return body->m != HUGE_VAL && !amc_is_static(body);
}

static inline bool amc_sleep_is_on(const cpSpace *space) {
    return space->sleepTimeThreshold != HUGE_VAL;
}

#endif
