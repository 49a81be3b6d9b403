/* Four floats at once, in the compiler's portable vectors. */
#ifndef AMC_STEPPER_SIMD_FLOAT4_H
#define AMC_STEPPER_SIMD_FLOAT4_H

#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef float float4 __attribute__((vector_size(16)));
typedef int32_t mask4 __attribute__((vector_size(16)));

/* Picks four lanes by number: 0 to 3 are those of `a`, and 4 to 7 those of `b`. */
#ifdef __clang__
#define FLOAT4_SHUFFLE(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define FLOAT4_SHUFFLE(a, b, ...) __builtin_shuffle(a, b, (mask4){__VA_ARGS__})
#endif

static inline float4 float4_all(float value) {
    return (float4){value, value, value, value};
}

static inline float4 float4_select(mask4 mask, float4 yes, float4 no) {
    return (float4)((mask & (mask4)yes) | (~mask & (mask4)no));
}

/* The minimum and the maximum give `b` where either is NaN, as SSE2 does. */
static inline float4 float4_min(float4 a, float4 b) {
#ifdef __SSE2__
    return _mm_min_ps(a, b);
#else
    return float4_select(a < b, a, b);
#endif
}

static inline float4 float4_max(float4 a, float4 b) {
#ifdef __SSE2__
    return _mm_max_ps(a, b);
#else
    return float4_select(a > b, a, b);
#endif
}

/* Returns one bit for each lane. */
static inline unsigned mask4_bits(mask4 mask) {
#ifdef __SSE2__
    return (unsigned)_mm_movemask_ps((float4)mask);
#else
    return (unsigned)((mask[0] & 1) | (mask[1] & 2) | (mask[2] & 4) | (mask[3] & 8));
#endif
}

static inline void float4_transpose(float4 rows[4]) {
    float4 low01 = FLOAT4_SHUFFLE(rows[0], rows[1], 0, 4, 1, 5);
    float4 low23 = FLOAT4_SHUFFLE(rows[2], rows[3], 0, 4, 1, 5);
    float4 high01 = FLOAT4_SHUFFLE(rows[0], rows[1], 2, 6, 3, 7);
    float4 high23 = FLOAT4_SHUFFLE(rows[2], rows[3], 2, 6, 3, 7);
    rows[0] = FLOAT4_SHUFFLE(low01, low23, 0, 1, 4, 5);
    rows[1] = FLOAT4_SHUFFLE(low01, low23, 2, 3, 6, 7);
    rows[2] = FLOAT4_SHUFFLE(high01, high23, 0, 1, 4, 5);
    rows[3] = FLOAT4_SHUFFLE(high01, high23, 2, 3, 6, 7);
}

#endif
