#include "base/pool.h"

#include <stdatomic.h>
#include <string.h>

#define MAX_SLOTS (UINT32_C(1) << AMC_POOL_INDEX_BITS)
#define MAX_STAMP (UINT64_MAX >> AMC_POOL_INDEX_BITS)

/* A pool keeps this many slots spare, so that each new stamp serves at least as many records. */
enum { SPARE_SLOTS = AMC_POOL_PAGE_RECORDS / 2 };

typedef struct free_slot {
    uint64_t id;
    uint32_t next;
} free_slot;

void amc_pool_init(amc_pool *pool, size_t record_size) {
    *pool = (amc_pool){.record_size = record_size};
}

void amc_pool_free(amc_pool *pool) {
    for (size_t i = 0; i < pool->pages.count; i++) free(pool->pages.items[i]);
    amc_array_free(&pool->pages);
}

static size_t capacity_of(const amc_pool *pool) {
    return pool->pages.count * AMC_POOL_PAGE_RECORDS;
}

static bool make_room(amc_pool *pool) {
    if (capacity_of(pool) == MAX_SLOTS) return pool->count < MAX_SLOTS;
    if (pool->count + SPARE_SLOTS <= capacity_of(pool)) return true;
    if (!amc_array_reserve(&pool->pages, pool->pages.count + 1)) return false;
    char *page = calloc(AMC_POOL_PAGE_RECORDS, pool->record_size);
    if (page) pool->pages.items[pool->pages.count++] = page;
    return page != NULL;
}

static bool draw_stamp(amc_pool *pool) {
    static _Atomic uint64_t stamps_drawn;
    uint64_t stamp = atomic_fetch_add_explicit(&stamps_drawn, 1, memory_order_relaxed) + 1;
    if (stamp > MAX_STAMP) return false;
    pool->stamp = stamp << AMC_POOL_INDEX_BITS;
    pool->first_free = pool->first_released;
    pool->first_released = 0;
    return true;
}

void *amc_pool_take(amc_pool *pool) {
    if (!make_room(pool)) return NULL;
    bool stamp_is_spent = !pool->first_free && pool->extent == capacity_of(pool);
    if ((!pool->stamp || stamp_is_spent) && !draw_stamp(pool)) return NULL;

    uint32_t index = pool->first_free ? pool->first_free - 1 : pool->extent++;
    free_slot *slot = amc_pool_at(pool, index);
    /* A slot that was never used is zeroed, which leaves the list empty. */
    pool->first_free = slot->next;
    memset(slot, 0, pool->record_size);
    slot->id = pool->stamp | index;
    pool->count++;
    return slot;
}

void amc_pool_release(amc_pool *pool, void *record) {
    free_slot *slot = record;
    uint32_t index = amc_pool_index(slot->id);
    *slot = (free_slot){.next = pool->first_released};
    pool->first_released = index + 1;
    pool->count--;
}
