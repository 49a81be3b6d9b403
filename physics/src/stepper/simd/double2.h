/* Two doubles at once, in the compiler's portable vectors. */
#ifndef AMC_STEPPER_SIMD_DOUBLE2_H
#define AMC_STEPPER_SIMD_DOUBLE2_H

#include <string.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef double double2 __attribute__((vector_size(16)));

/* These two take a struct of two doubles, such as a cpVect. */
static inline double2 double2_load(const void *pair) {
    double2 loaded;
    memcpy(&loaded, pair, sizeof loaded);
    return loaded;
}

static inline void double2_store(void *pair, double2 value) {
    memcpy(pair, &value, sizeof value);
}

/* The minimum and the maximum give `b` where either is NaN, as SSE2 does. */
static inline double2 double2_min(double2 a, double2 b) {
#ifdef __SSE2__
    return _mm_min_pd(a, b);
#else
    return (double2){a[0] < b[0] ? a[0] : b[0], a[1] < b[1] ? a[1] : b[1]};
#endif
}

static inline double2 double2_max(double2 a, double2 b) {
#ifdef __SSE2__
    return _mm_max_pd(a, b);
#else
    return (double2){a[0] > b[0] ? a[0] : b[0], a[1] > b[1] ? a[1] : b[1]};
#endif
}

#endif
