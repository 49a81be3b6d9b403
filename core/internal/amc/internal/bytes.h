/* These helpers are for blocks of bytes that hold values of any type. */
#ifndef AMC_INTERNAL_BYTES_H
#define AMC_INTERNAL_BYTES_H

#include <stdalign.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

static inline size_t amc_aligned_size(size_t size) {
    return (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
}

/* Copies the bytes, or writes zeros when `from` is null. */
static inline void amc_copy_bytes(void *to, const void *from, size_t size) {
    if (from) {
        memcpy(to, from, size);
    } else {
        memset(to, 0, size);
    }
}

/* These two convert between a double and its IEEE 754 bits. */
static inline uint64_t amc_double_bits(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double amc_double_from_bits(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif
