/* What a kernel is written in, eight lanes at a time, for x86-64 alone. No multiply is fused with
 * an add, so the bits are those of wide_portable.h. */
#ifndef AMC_STEPPER_SIMD_WIDE_AVX2_H
#define AMC_STEPPER_SIMD_WIDE_AVX2_H

#include <immintrin.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define KERNEL static inline __attribute__((always_inline, target("avx2")))
#define KERNEL_ENTRY static __attribute__((target("avx2")))

enum { WIDTH = 8 };
typedef float wide __attribute__((vector_size(32)));
typedef int32_t wide_mask __attribute__((vector_size(32)));

#define wide_min(a, b) ((wide)_mm256_min_ps(a, b))
#define wide_max(a, b) ((wide)_mm256_max_ps(a, b))
#define wide_sqrt(x) ((wide)_mm256_sqrt_ps(x))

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

KERNEL bool wide_any(wide_mask mask) {
    return _mm256_movemask_ps((wide)mask) != 0;
}

#endif
