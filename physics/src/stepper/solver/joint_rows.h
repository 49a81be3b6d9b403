/* Restates each of Chipmunk's joints, once its pre-step has run, as a lane of a batch. */
#ifndef AMC_STEPPER_SOLVER_JOINT_ROWS_H
#define AMC_STEPPER_SOLVER_JOINT_ROWS_H

#include "stepper/chipmunk/joint_kinds.h"
#include "stepper/solver/batches.h"

/* Fills a lane, with targets relative to the velocities that the bodies have now. Returns false if
 * single precision is not enough for this joint. */
bool amc_joint_row_fill(amc_joint_batch *batch, uint32_t lane, const cpConstraint *joint,
                        amc_joint_kind kind, double dt);

/* Gives the joint its impulse. */
void amc_joint_row_read(const amc_joint_batch *batch, uint32_t lane, cpConstraint *joint,
                        amc_joint_kind kind);

#endif
