/* Takes the bodies' velocities and forces into the sub-steps, and the result back.
 *
 * No body is moved here. Each is left with its final velocity, with the bias velocity that takes it
 * to where the sub-steps did, and with a solver id that is not zero. A body that merely falls is
 * left alone, for amc_bodies_move. */
#ifndef AMC_STEPPER_SOFT_SOLVER_FORCES_H
#define AMC_STEPPER_SOFT_SOLVER_FORCES_H

#include "stepper/collision/collision.h"
#include "stepper/soft_solver/batches.h"
#include "stepper/soft_solver/flight.h"
#include "stepper/solver/body_table.h"

/* Gives the table's bodies their solver bodies and their entries in `forces`. Then it finishes the
 * step for those of the `pushed` bodies that are not in the table. It calls velocity functions. */
void amc_forces_load(const amc_collision *collision, const amc_schedule *steps,
                     const amc_pushed_bodies *pushed, amc_body_table *table,
                     amc_body_forces *forces);

/* These two do one sub-step's work for the solver ids from `first` up to `end`. */
void amc_forces_accelerate(const amc_soft_work *work, size_t first, size_t end);
void amc_forces_move(const amc_soft_work *work, size_t first, size_t end);

/* Where only contacts act, all that changed a velocity in the last sub-step was their impulses. So
 * this accelerates and warm-starts in one go, without a pass over the contacts. */
void amc_forces_accelerate_and_repeat(const amc_soft_work *work, size_t first, size_t end);

/* Gives the table's bodies their results. Returns whether one has diverged. */
bool amc_forces_store(const amc_collision *collision, amc_body_table *table);

#endif
