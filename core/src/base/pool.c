#include "base/pool.h"

#include <stdatomic.h>
#include <string.h>

#define ONE_GENERATION (UINT64_C(1) << AMC_POOL_INDEX_BITS)
#define GENERATION_MASK (UINT64_C(0xFFFFFF) << AMC_POOL_INDEX_BITS)

enum { TAG_SHIFT = 48, TAG_COUNT = 0xFFFF };

typedef struct free_slot {
    uint64_t id;
    uint64_t next_free;
} free_slot;

void amc_pool_init(amc_pool *pool, size_t record_size) {
    static _Atomic uint64_t pools_made;
    uint64_t tag = atomic_fetch_add_explicit(&pools_made, 1, memory_order_relaxed) % TAG_COUNT + 1;
    *pool = (amc_pool){.record_size = record_size, .tag = tag << TAG_SHIFT};
}

void amc_pool_free(amc_pool *pool) {
    for (size_t i = 0; i < pool->pages.count; i++) free(pool->pages.items[i]);
    amc_array_free(&pool->pages);
}

static bool add_slot(amc_pool *pool) {
    if (pool->extent == ONE_GENERATION) return false;
    if (pool->extent == pool->pages.count * AMC_POOL_PAGE_RECORDS) {
        if (!amc_array_reserve(&pool->pages, pool->pages.count + 1)) return false;
        char *page = calloc(AMC_POOL_PAGE_RECORDS, pool->record_size);
        if (!page) return false;
        pool->pages.items[pool->pages.count++] = page;
    }
    pool->next_free = pool->tag | pool->extent++;
    return true;
}

void *amc_pool_take(amc_pool *pool) {
    if (!pool->next_free && !add_slot(pool)) return NULL;
    uint64_t id = pool->next_free;
    free_slot *slot = amc_pool_at(pool, amc_pool_index(id));
    pool->next_free = slot->next_free;
    memset(slot, 0, pool->record_size);
    slot->id = id;
    pool->count++;
    return slot;
}

void amc_pool_release(amc_pool *pool, void *record) {
    free_slot *slot = record;
    uint64_t id = slot->id;
    *slot = (free_slot){.next_free = pool->next_free};
    pool->count--;
    /* A slot that has used up its generations is retired, so that no id ever comes back. */
    if ((id & GENERATION_MASK) != GENERATION_MASK) pool->next_free = id + ONE_GENERATION;
}
