/* Chipmunk's objects lie wherever the heap put them, so loops ask for them ahead of time. */
#ifndef AMC_STEPPER_SIMD_PREFETCH_H
#define AMC_STEPPER_SIMD_PREFETCH_H

#include <stddef.h>
#include <stdint.h>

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

/* Prefetches the bytes from `first` up to `end` of an object, which may be null or freed. */
AMC_PREFETCHER void amc_prefetch_field(const void *object, size_t first, size_t end) {
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): arithmetic on such a pointer is undefined. */
    amc_prefetch((const void *)((uintptr_t)object + first), end - first);
}

#endif
