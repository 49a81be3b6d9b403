/* Flushing denormal numbers to zero, on the calling thread.
 *
 * As bodies come to rest, their impulses fade into denormal floats, on which some processors are a
 * hundred times slower. Flushing also changes results, so x86-64 and arm64 both do it. */
#ifndef AMC_STEPPER_SIMD_DENORMALS_H
#define AMC_STEPPER_SIMD_DENORMALS_H

#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* This is the processor's floating-point control register. */
typedef uint64_t amc_float_mode;

static inline void amc_set_float_mode(amc_float_mode mode) {
#if defined(__SSE2__)
    _mm_setcsr((unsigned)mode);
#elif defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory");
#else
    (void)mode;
#endif
}

/* Makes denormal operands and results count as zero. Returns the mode to set again afterwards. */
static inline amc_float_mode amc_flush_denormals(void) {
    amc_float_mode mode = 0;
#if defined(__SSE2__)
    const amc_float_mode flush_results = 0x8000, flush_operands = 0x40;
    mode = _mm_getcsr();
    amc_set_float_mode(mode | flush_results | flush_operands);
#elif defined(__aarch64__)
    const amc_float_mode flush_both = 1 << 24;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    amc_set_float_mode(mode | flush_both);
#endif
    return mode;
}

#endif
