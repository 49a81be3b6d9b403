/* Telling Chipmunk's joints apart, and where each keeps its impulse. */
#ifndef AMC_STEPPER_CHIPMUNK_JOINT_KINDS_H
#define AMC_STEPPER_CHIPMUNK_JOINT_KINDS_H

#include "stepper/chipmunk/internals.h"

typedef enum amc_joint_kind {
    AMC_KIND_PIVOT,
    AMC_KIND_GROOVE,
    AMC_KIND_PIN,
    AMC_KIND_SLIDE,
    AMC_KIND_SPRING,
    AMC_KIND_ROTARY_SPRING,
    AMC_KIND_ROTARY_LIMIT,
    AMC_KIND_RATCHET,
    AMC_KIND_GEAR,
    AMC_KIND_MOTOR,
    /* The joint is of a class that Chipmunk does not define. */
    AMC_KIND_UNKNOWN
} amc_joint_kind;

/* This caches the class of each kind that has been met, since Chipmunk does not export them. */
typedef struct amc_joint_classes {
    const cpConstraintClass *of_kind[AMC_KIND_UNKNOWN];
} amc_joint_classes;

amc_joint_kind amc_joint_kind_of(amc_joint_classes *known, const cpConstraint *joint);

static inline bool amc_joint_kind_is_point(amc_joint_kind kind) {
    return kind <= AMC_KIND_GROOVE;
}

/* Returns the field that holds the last step's impulse: a cpVect in a point joint, and otherwise a
 * double. */
static inline void *amc_joint_impulse_field(cpConstraint *joint, amc_joint_kind kind) {
    static const size_t offsets[AMC_KIND_UNKNOWN] = {
        [AMC_KIND_PIVOT] = offsetof(cpPivotJoint, jAcc),
        [AMC_KIND_GROOVE] = offsetof(cpGrooveJoint, jAcc),
        [AMC_KIND_PIN] = offsetof(cpPinJoint, jnAcc),
        [AMC_KIND_SLIDE] = offsetof(cpSlideJoint, jnAcc),
        [AMC_KIND_SPRING] = offsetof(cpDampedSpring, jAcc),
        [AMC_KIND_ROTARY_SPRING] = offsetof(cpDampedRotarySpring, jAcc),
        [AMC_KIND_ROTARY_LIMIT] = offsetof(cpRotaryLimitJoint, jAcc),
        [AMC_KIND_RATCHET] = offsetof(cpRatchetJoint, jAcc),
        [AMC_KIND_GEAR] = offsetof(cpGearJoint, jAcc),
        [AMC_KIND_MOTOR] = offsetof(cpSimpleMotor, jAcc),
    };
    return (char *)joint + offsets[kind];
}

/* Sub-steps also keep the impulse of the last of them, in a field that Chipmunk's pre-step sets
 * before it reads it. */
static inline void *amc_joint_spare_field(cpConstraint *joint, amc_joint_kind kind) {
    static const size_t offsets[AMC_KIND_UNKNOWN] = {
        [AMC_KIND_PIVOT] = offsetof(cpPivotJoint, bias),
        [AMC_KIND_GROOVE] = offsetof(cpGrooveJoint, bias),
        [AMC_KIND_PIN] = offsetof(cpPinJoint, bias),
        [AMC_KIND_SLIDE] = offsetof(cpSlideJoint, bias),
        [AMC_KIND_SPRING] = offsetof(cpDampedSpring, target_vrn),
        [AMC_KIND_ROTARY_SPRING] = offsetof(cpDampedRotarySpring, target_wrn),
        [AMC_KIND_ROTARY_LIMIT] = offsetof(cpRotaryLimitJoint, bias),
        [AMC_KIND_RATCHET] = offsetof(cpRatchetJoint, bias),
        [AMC_KIND_GEAR] = offsetof(cpGearJoint, bias),
        [AMC_KIND_MOTOR] = offsetof(cpSimpleMotor, iSum),
    };
    return (char *)joint + offsets[kind];
}

/* Sets the impulses of a whole step and of its last sub-step. Only a point joint has a y. */
static inline void amc_joint_set_impulses(cpConstraint *joint, amc_joint_kind kind, cpVect total,
                                          cpVect last) {
    void *total_field = amc_joint_impulse_field(joint, kind);
    void *spare = amc_joint_spare_field(joint, kind);
    if (amc_joint_kind_is_point(kind)) {
        *(cpVect *)total_field = total;
        *(cpVect *)spare = last;
    } else {
        *(double *)total_field = total.x;
        *(double *)spare = last.x;
    }
}

/* Returns the impulse of the last sub-step. The spare field may hold anything in a joint that is
 * new or that another step has solved, so it counts for no more than the whole step's impulse. */
static inline cpVect amc_joint_last_impulse(cpConstraint *joint, amc_joint_kind kind) {
    const double *total = amc_joint_impulse_field(joint, kind);
    const double *last = amc_joint_spare_field(joint, kind);
    bool is_point = amc_joint_kind_is_point(kind);
    double limit = fabs(total[0]) + (is_point ? fabs(total[1]) : 0);
    if (limit == 0) return cpvzero;
    return cpv(cpfclamp(last[0], -limit, limit), is_point ? cpfclamp(last[1], -limit, limit) : 0);
}

#endif
