/* The handle pool: records at stable addresses, named by ids that go stale.
 *
 * An id is 16 bits of tag, 24 of generation and 24 of index. The tag differs from pool to pool, so
 * the id of another kind or another Application matches nothing. A record begins with its
 * `uint64_t id`, which is zero while the slot is free. */
#ifndef AMC_BASE_POOL_H
#define AMC_BASE_POOL_H

#include "base/array.h"

#include <stdint.h>

enum { AMC_POOL_INDEX_BITS = 24, AMC_POOL_PAGE_RECORDS = 128 };

typedef struct amc_pool {
    AMC_ARRAY(char *) pages;
    size_t record_size;
    uint64_t tag;
    /* Slots ever used, and slots in use. */
    uint32_t extent, count;
    /* The id that the next record gets if a slot is free, else zero. */
    uint64_t next_free;
} amc_pool;

/* `record_size` is at least 16. */
void amc_pool_init(amc_pool *pool, size_t record_size);
void amc_pool_free(amc_pool *pool);

/* A zeroed record with its id set. Null when out of memory or of slots. */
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
