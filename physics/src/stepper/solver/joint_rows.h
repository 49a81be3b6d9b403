/* Restates each of Chipmunk's joints, once its pre-step has run, as a lane of a batch. */
#ifndef AMC_STEPPER_SOLVER_JOINT_ROWS_H
#define AMC_STEPPER_SOLVER_JOINT_ROWS_H

#include "stepper/chipmunk/internals.h"
#include "stepper/solver/batches.h"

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

/* Fills a lane, with targets relative to the velocities that the bodies have now. Returns false if
 * single precision is not enough for this joint. */
bool amc_joint_row_fill(amc_joint_batch *batch, uint32_t lane, const cpConstraint *joint,
                        amc_joint_kind kind, double dt);

/* Gives the joint its impulse. */
void amc_joint_row_read(const amc_joint_batch *batch, uint32_t lane, cpConstraint *joint,
                        amc_joint_kind kind);

#endif
