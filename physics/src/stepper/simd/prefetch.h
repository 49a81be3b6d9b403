/* Chipmunk's objects lie wherever the heap put them, so loops ask for them ahead of time. */
#ifndef AMC_STEPPER_SIMD_PREFETCH_H
#define AMC_STEPPER_SIMD_PREFETCH_H

#include <stddef.h>

/* A loop prefetches this many items ahead. The far distance is for an object that holds the address
 * of the next one needed. */
enum { AMC_AHEAD = 8, AMC_FAR_AHEAD = 16 };

enum { AMC_CACHE_LINE = 64 };

/* The compiler drops a call to a function that only prefetches, unless it is inlined. */
#define AMC_PREFETCHER static inline __attribute__((always_inline))

AMC_PREFETCHER void amc_prefetch(const void *object, size_t size) {
#pragma GCC unroll 8
    for (size_t offset = 0; offset < size; offset += AMC_CACHE_LINE)
        __builtin_prefetch((const char *)object + offset);
    __builtin_prefetch((const char *)object + size - 1);
}

#endif
