/* Restates each of Chipmunk's joints, once its pre-step has run, as a lane of a batch. */
#ifndef AMC_STEPPER_SOLVER_JOINT_ROWS_H
#define AMC_STEPPER_SOLVER_JOINT_ROWS_H

#include "stepper/solver/batches.h"

#include <chipmunk/chipmunk_private.h>

typedef enum amc_joint_form {
    AMC_FORM_PIVOT,
    AMC_FORM_GROOVE,
    AMC_FORM_PIN,
    AMC_FORM_SLIDE,
    AMC_FORM_SPRING,
    AMC_FORM_ROTARY_SPRING,
    AMC_FORM_ROTARY_LIMIT,
    AMC_FORM_RATCHET,
    AMC_FORM_GEAR,
    AMC_FORM_MOTOR,
    AMC_FORM_UNKNOWN /* a class of the program's own */
} amc_joint_form;

/* The class of each form, as far as they have been met. */
typedef struct amc_joint_classes {
    const cpConstraintClass *of_form[AMC_FORM_UNKNOWN];
} amc_joint_classes;

amc_joint_form amc_joint_form_of(amc_joint_classes *known, const cpConstraint *joint);

static inline bool amc_joint_form_holds_point(amc_joint_form form) {
    return form <= AMC_FORM_GROOVE;
}

/* Targets are made relative to the velocities that the bodies have now. Returns false if
 * single precision is not enough for this joint. */
bool amc_joint_row_fill(amc_joint_batch *batch, uint32_t lane, const cpConstraint *joint,
                        amc_joint_form form, double dt);

/* Gives the joint its impulse. */
void amc_joint_row_read(const amc_joint_batch *batch, uint32_t lane, cpConstraint *joint,
                        amc_joint_form form);

#endif
