#include <amc/internal/pool.h>

#include <stdatomic.h>
#include <string.h>

#define MAX_ITEMS (UINT32_C(1) << AMC_POOL_INDEX_BITS)
#define MAX_STAMP (UINT64_MAX >> AMC_POOL_INDEX_BITS)

/* A pool keeps this many items spare, so that each new stamp serves at least as many items. */
enum { SPARE_ITEMS = AMC_POOL_PAGE_ITEMS / 2 };

typedef struct free_item {
    uint64_t id;
    uint32_t next;
} free_item;

void amc_pool_init(amc_pool *pool, amc_heap *heap, size_t item_size) {
    AMC_ASSERT(item_size >= sizeof(free_item));
    *pool = (amc_pool){.heap = heap, .item_size = item_size};
}

void amc_pool_free(amc_pool *pool) {
    for (size_t i = 0; i < pool->pages.count; i++) amc_free(pool->pages.items[i]);
    amc_array_free(&pool->pages);
}

static size_t capacity_of(const amc_pool *pool) {
    return pool->pages.count * AMC_POOL_PAGE_ITEMS;
}

static bool make_room(amc_pool *pool) {
    if (capacity_of(pool) == MAX_ITEMS) return pool->count < MAX_ITEMS;
    if (pool->count + SPARE_ITEMS <= capacity_of(pool)) return true;
    if (!amc_array_reserve(pool->heap, &pool->pages, pool->pages.count + 1)) return false;
    char *page = amc_allocate(pool->heap, AMC_POOL_PAGE_ITEMS * pool->item_size);
    if (page) pool->pages.items[pool->pages.count++] = page;
    return page != NULL;
}

bool amc_pool_change_stamp(amc_pool *pool) {
    static _Atomic uint64_t stamps_drawn;
    uint64_t stamp = atomic_fetch_add_explicit(&stamps_drawn, 1, memory_order_relaxed) + 1;
    if (stamp <= MAX_STAMP) pool->stamp = stamp << AMC_POOL_INDEX_BITS;
    return stamp <= MAX_STAMP;
}

static bool draw_stamp(amc_pool *pool) {
    if (!amc_pool_change_stamp(pool)) return false;
    AMC_ASSERT(!pool->first_free);
    pool->first_free = pool->first_released;
    pool->first_released = 0;
    return true;
}

void *amc_pool_take(amc_pool *pool) {
    if (!make_room(pool)) return NULL;
    bool stamp_is_spent = !pool->first_free && pool->extent == capacity_of(pool);
    if ((!pool->stamp || stamp_is_spent) && !draw_stamp(pool)) return NULL;

    uint32_t index = pool->first_free ? pool->first_free - 1 : pool->extent++;
    free_item *taken = amc_pool_at(pool, index);
    AMC_ASSERT(!taken->id && pool->extent <= capacity_of(pool));
    /* An item that was never used is zeroed, which leaves the list empty. */
    pool->first_free = taken->next;
    memset(taken, 0, pool->item_size);
    taken->id = pool->stamp | index;
    pool->count++;
    return taken;
}

void amc_pool_release(amc_pool *pool, void *item) {
    free_item *freed = item;
    uint32_t index = amc_pool_index(freed->id);
    AMC_ASSERT(amc_pool_find(pool, freed->id) == item);
    *freed = (free_item){.next = pool->first_released};
    pool->first_released = index + 1;
    pool->count--;
}
