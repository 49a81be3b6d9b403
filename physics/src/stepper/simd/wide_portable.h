/* What a kernel is written in, four lanes at a time, for any processor. */
#ifndef AMC_STEPPER_SIMD_WIDE_PORTABLE_H
#define AMC_STEPPER_SIMD_WIDE_PORTABLE_H

#include "stepper/simd/float4.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#define KERNEL static inline __attribute__((always_inline))
#define KERNEL_ENTRY static

enum { WIDTH = 4 };
typedef float4 wide;
typedef mask4 wide_mask;

#define wide_min float4_min
#define wide_max float4_max
#define wide_transpose float4_transpose

KERNEL wide wide_sqrt(wide x) {
    return (wide){sqrtf(x[0]), sqrtf(x[1]), sqrtf(x[2]), sqrtf(x[3])};
}

KERNEL wide load_row(const char *base, size_t size, const uint32_t *ids) {
    wide row;
    memcpy(&row, base + size * ids[0], sizeof row);
    return row;
}

KERNEL void store_row(char *base, size_t size, const uint32_t *ids, wide row) {
    memcpy(base + size * ids[0], &row, sizeof row);
}

KERNEL bool wide_any(wide_mask mask) {
    return mask4_bits(mask) != 0;
}

#endif
