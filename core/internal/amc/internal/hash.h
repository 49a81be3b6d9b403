/* These hashes serve tables, checksums and the state hash. Recordings depend on these exact
 * values. */
#ifndef AMC_INTERNAL_HASH_H
#define AMC_INTERNAL_HASH_H

#include <amc/internal/bytes.h>

/* For any `hash`, different words give different results. */
static inline uint64_t amc_hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
    return hash ^ (hash >> 32);
}

static inline uint64_t amc_hash_double(uint64_t hash, double value) {
    return amc_hash_word(hash, amc_double_bits(value));
}

static inline uint64_t amc_hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        hash = amc_hash_word(hash, ((const unsigned char *)bytes)[i] + 1u);
    return hash;
}

#endif
