/* The check of the batches' colouring, for assertions and tests. */
#ifndef AMC_STEPPER_SOLVER_VALIDATE_H
#define AMC_STEPPER_SOLVER_VALIDATE_H

#include "stepper/solver/batches.h"

/* Returns whether each batch's lanes can be solved at once: no lane writes a body that another lane
 * reads, and each writes back the body that it read, or else the sink. */
bool amc_batches_are_valid(const amc_kernel_work *work);

#endif
