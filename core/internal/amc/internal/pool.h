/* The handle pool keeps items at stable addresses, and names them by ids that go stale.
 *
 * An id is 40 bits of stamp and 24 of index. Stamps come from one counter for the whole process, so
 * no two pools share one, and a pool gives each index out at most once under each of its stamps. So
 * no id is ever made twice, and that of another kind or another Application matches nothing. A pool
 * draws a stamp at first and then at most once in 16 items, so they last for 1.7e13 items.
 *
 * An item begins with its `uint64_t id`, which is zero while the item is free. */
#ifndef AMC_INTERNAL_POOL_H
#define AMC_INTERNAL_POOL_H

#include <amc/internal/array.h>
#include <amc/internal/assertion.h>

AMC_BEGIN_DECLS

enum { AMC_POOL_INDEX_BITS = 24, AMC_POOL_PAGE_ITEMS = 32 };

typedef struct amc_pool {
    amc_heap *heap;
    AMC_ARRAY(char *) pages;
    size_t item_size;
    /* New ids get this stamp, which is already shifted. It is zero until the first is made. */
    uint64_t stamp;
    /* Every index below `extent` has been used at some time, and `count` of them are in use now. */
    uint32_t extent, count;
    /* Free items are in one of two lists: those that can be taken under this stamp, and those that
     * were released under it and wait for the next. Each is its first index plus one, or zero. */
    uint32_t first_free, first_released;
} amc_pool;

/* `item_size` must be at least 16 bytes. */
void amc_pool_init(amc_pool *pool, amc_heap *heap, size_t item_size);
void amc_pool_free(amc_pool *pool);

/* Returns a zeroed item with its id set, or null when out of memory, indices or stamps. */
void *amc_pool_take(amc_pool *pool);
void amc_pool_release(amc_pool *pool, void *item);

/* A pool that has been restored from a snapshot needs this, or it would make the same ids again. It
 * still gives out the same indices. Returns false when out of stamps. */
bool amc_pool_change_stamp(amc_pool *pool);

static inline uint32_t amc_pool_index(uint64_t id) {
    return (uint32_t)(id & ((1u << AMC_POOL_INDEX_BITS) - 1));
}

/* Returns the item at an index below `extent`, whether it is in use or not. */
static inline void *amc_pool_at(const amc_pool *pool, uint32_t index) {
    AMC_ASSERT(index < pool->extent);
    return pool->pages.items[index / AMC_POOL_PAGE_ITEMS] +
           index % AMC_POOL_PAGE_ITEMS * pool->item_size;
}

/* Returns the item with that id, or null if the id is zero or stale. */
static inline void *amc_pool_find(const amc_pool *pool, uint64_t id) {
    if (!id || amc_pool_index(id) >= pool->extent) return NULL;
    uint64_t *item = amc_pool_at(pool, amc_pool_index(id));
    return *item == id ? item : NULL;
}

AMC_END_DECLS

#endif
