/* The sub-steps' kernel four lanes at a time, for any processor. */
#include "stepper/simd/wide_portable.h"
#include "stepper/soft_solver/batches.h"
#include "stepper/solver/block_solver.h"

#include "stepper/soft_solver/kernel.h"

const amc_soft_kernel *amc_soft_kernel_portable(void) {
    return &kernel;
}
