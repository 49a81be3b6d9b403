/* The handle pool: records at stable addresses, named by ids that go stale.
 *
 * An id is 40 bits of stamp and 24 of index. Stamps come from one counter for the whole process, so
 * no two pools share one, and a pool gives each slot out at most once under each of its stamps. So
 * no id is ever made twice, and that of another kind or another Application matches nothing. A pool
 * draws a stamp at first and then at most once in 64 records, so they last for 7e13 records.
 *
 * A record begins with its `uint64_t id`, which is zero while the slot is free. */
#ifndef AMC_BASE_POOL_H
#define AMC_BASE_POOL_H

#include "base/array.h"

#include <stdint.h>

enum { AMC_POOL_INDEX_BITS = 24, AMC_POOL_PAGE_RECORDS = 128 };

typedef struct amc_pool {
    AMC_ARRAY(char *) pages;
    size_t record_size;
    /* New ids get this stamp, which is already shifted. It is zero until the first is made. */
    uint64_t stamp;
    /* Slots ever used, and slots in use. */
    uint32_t extent, count;
    /* Free slots are in one of two lists: those that can be taken under this stamp, and those that
     * were released under it and wait for the next. Each is its first index plus one, or zero. */
    uint32_t first_free, first_released;
} amc_pool;

/* `record_size` is at least 16. */
void amc_pool_init(amc_pool *pool, size_t record_size);
void amc_pool_free(amc_pool *pool);

/* A zeroed record with its id set. Null when out of memory, slots or stamps. */
void *amc_pool_take(amc_pool *pool);
void amc_pool_release(amc_pool *pool, void *record);

static inline uint32_t amc_pool_index(uint64_t id) {
    return (uint32_t)(id & ((1u << AMC_POOL_INDEX_BITS) - 1));
}

/* The slot at an index below `extent`, in use or not. */
static inline void *amc_pool_at(const amc_pool *pool, uint32_t index) {
    return pool->pages.items[index / AMC_POOL_PAGE_RECORDS] +
           index % AMC_POOL_PAGE_RECORDS * pool->record_size;
}

/* Null for a null or stale id. */
static inline void *amc_pool_find(const amc_pool *pool, uint64_t id) {
    if (!id || amc_pool_index(id) >= pool->extent) return NULL;
    uint64_t *record = amc_pool_at(pool, amc_pool_index(id));
    return *record == id ? record : NULL;
}

#endif
