/* An index finds things by a number. It is filled, sorted once, and then only read. */
#ifndef AMC_LEVEL_BASE_INDEX_H
#define AMC_LEVEL_BASE_INDEX_H

#include "base/list.h"

#include <stdint.h>

typedef struct amc_index_entry {
    uint64_t key;
    const void *value;
} amc_index_entry;

typedef AMC_LIST(amc_index_entry) amc_index;

static inline bool amc_index_add(amc_index *index, uint64_t key, const void *value) {
    return AMC_LIST_PUSH(index, (amc_index_entry){key, value});
}

/** Sorts the entries from `first` on by key, and those of one key by the address of their value. */
void amc_index_sort(amc_index *index, size_t first);

/** Returns the position of the first entry that has this key, or else the count. */
size_t amc_index_find(const amc_index *index, uint64_t key);

/** Returns the value of that entry, or null. */
const void *amc_index_value(const amc_index *index, uint64_t key);

/** A hash starts at this value. */
#define AMC_HASH_START 0xCBF29CE484222325u

/** Adds some bytes to a hash, by the FNV-1a method. */
uint64_t amc_index_hash(uint64_t hash, const void *bytes, size_t size);

#endif
