/* The kernel eight lanes at a time. It fuses no multiply with an add, and so gives the same bits as
 * the portable one. */
#include "stepper/solver/batches.h"
#include "stepper/solver/block_solver.h"

#ifdef __x86_64__
#include <immintrin.h>

#define KERNEL static inline __attribute__((always_inline, target("avx2")))
#define KERNEL_ENTRY static __attribute__((target("avx2")))

enum { WIDTH = 8 };
typedef float wide __attribute__((vector_size(32)));
typedef int32_t wide_mask __attribute__((vector_size(32)));

#define wide_min _mm256_min_ps
#define wide_max _mm256_max_ps
#define wide_sqrt _mm256_sqrt_ps

/* Transposes the low halves and the high halves as two separate 4 × 4 matrices. */
KERNEL void wide_transpose(wide rows[4]) {
    wide low01 = _mm256_unpacklo_ps(rows[0], rows[1]), low23 = _mm256_unpacklo_ps(rows[2], rows[3]);
    wide high01 = _mm256_unpackhi_ps(rows[0], rows[1]);
    wide high23 = _mm256_unpackhi_ps(rows[2], rows[3]);
    rows[0] = _mm256_shuffle_ps(low01, low23, 0x44);
    rows[1] = _mm256_shuffle_ps(low01, low23, 0xEE);
    rows[2] = _mm256_shuffle_ps(high01, high23, 0x44);
    rows[3] = _mm256_shuffle_ps(high01, high23, 0xEE);
}

KERNEL wide load_row(const char *base, size_t size, const uint32_t *ids) {
    return _mm256_loadu2_m128((const float *)(base + size * ids[4]),
                              (const float *)(base + size * ids[0]));
}

KERNEL void store_row(char *base, size_t size, const uint32_t *ids, wide row) {
    _mm256_storeu2_m128((float *)(base + size * ids[4]), (float *)(base + size * ids[0]), row);
}

#include "stepper/solver/kernel.h"

const amc_kernel *amc_kernel_avx2(void) {
    return __builtin_cpu_supports("avx2") ? &kernel : NULL;
}

#else

const amc_kernel *amc_kernel_avx2(void) {
    return NULL;
}

#endif
