/* What Chipmunk's getters say of a body, without the call. Chipmunk marks a static body by an
 * infinite idle time, and a kinematic one by an infinite mass. */
#ifndef AMC_STEPPER_CHIPMUNK_BODIES_H
#define AMC_STEPPER_CHIPMUNK_BODIES_H

#include "stepper/chipmunk/internals.h"

static inline bool amc_is_static(const cpBody *body) {
    return body->sleeping.idleTime == HUGE_VAL;
}

static inline bool amc_is_kinematic(const cpBody *body) {
    return body->m == HUGE_VAL && !amc_is_static(body);
}

static inline bool amc_is_dynamic(const cpBody *body) {
    return body->m != HUGE_VAL && !amc_is_static(body);
}

/* Returns whether an impulse can change the body's velocity or its spin. */
static inline bool amc_is_movable(const cpBody *body) {
    return body->m_inv != 0 || body->i_inv != 0;
}

static inline bool amc_is_asleep(const cpBody *body) {
    return body->sleeping.root != NULL;
}

/* For the length of one solve, a body that is not asleep keeps its solver id in `sleeping.next`.
 * Zero means that it has none, and must be set again before Chipmunk may put the body to sleep. */
static inline uint32_t amc_solver_id_of(const cpBody *body) {
    return (uint32_t)(uintptr_t)body->sleeping.next;
}

static inline void amc_set_solver_id(cpBody *body, uint32_t id) {
    AMC_ASSERT(!amc_is_asleep(body));
    body->sleeping.next = (cpBody *)(uintptr_t)id; /* NOLINT(performance-no-int-to-ptr) */
}

/* Returns whether a joint forbids two bodies to collide. One may have thousands of joints, so both
 * lists are searched in step, as far as the shorter goes. */
static inline bool amc_are_kept_apart(cpBody *a, cpBody *b) {
    for (cpConstraint *of_a = a->constraintList, *of_b = b->constraintList; of_a && of_b;
         of_a = cpConstraintNext(of_a, a), of_b = cpConstraintNext(of_b, b)) {
        if (!of_a->collideBodies && (of_a->a == b || of_a->b == b)) return true;
        if (!of_b->collideBodies && (of_b->a == a || of_b->b == a)) return true;
    }
    return false;
}

static inline bool amc_sleep_is_on(const cpSpace *space) {
    return space->sleepTimeThreshold != HUGE_VAL;
}

#endif
