/* The kernel eight lanes at a time. */
#include "stepper/solver/batches.h"
#include "stepper/solver/block_solver.h"

#ifdef __x86_64__
#include "stepper/simd/wide_avx2.h"

#include "stepper/solver/kernel.h"

const amc_kernel *amc_kernel_avx2(void) {
    return __builtin_cpu_supports("avx2") ? &kernel : NULL;
}

#else

const amc_kernel *amc_kernel_avx2(void) {
    return NULL;
}

#endif
