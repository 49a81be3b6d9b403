/* The kernel four lanes at a time, for any processor. */
#include "stepper/simd/wide_portable.h"
#include "stepper/solver/batches.h"
#include "stepper/solver/block_solver.h"

#include "stepper/solver/kernel.h"

const amc_kernel *amc_kernel_portable(void) {
    return &kernel;
}
