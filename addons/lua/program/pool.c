#include "pool.h"

#include <amc/core.h>

#include <string.h>

/* AddressSanitizer can watch a block only if that comes straight from the heap. */
#if defined(__SANITIZE_ADDRESS__)
#define IS_WATCHED true
#elif defined(__has_feature)
#define IS_WATCHED __has_feature(address_sanitizer)
#else
#define IS_WATCHED false
#endif

enum { UNIT = 8, PAGE_BYTES = 8 << 10, LARGEST_SMALL_BYTES = SCRIPT_POOL_CLASSES * UNIT };

static bool is_small(size_t size) {
    return !IS_WATCHED && size <= LARGEST_SMALL_BYTES;
}

static size_t class_of(size_t size) {
    return (size - 1) / UNIT;
}

static void push(script_pool_link **list, void *block) {
    script_pool_link *link = block;
    link->next = *list;
    *list = link;
}

/* A page begins with its link. Its blocks are listed so that the lowest is taken first. */
static bool add_page(script_pool *pool, size_t class) {
    char *page = amc_memory_reallocate(NULL, PAGE_BYTES);
    if (!page) return false;
    push(&pool->pages, page);
    size_t size = (class + 1) * UNIT;
    for (size_t count = (PAGE_BYTES - UNIT) / size; count > 0; count--)
        push(&pool->free_blocks[class], page + UNIT + (count - 1) * size);
    return true;
}

static void *allocate(script_pool *pool, size_t size) {
    if (!is_small(size)) return amc_memory_reallocate(NULL, size);
    size_t class = class_of(size);
    if (!pool->free_blocks[class] && !add_page(pool, class)) return NULL;
    script_pool_link *block = pool->free_blocks[class];
    pool->free_blocks[class] = block->next;
    return block;
}

void script_pool_free(script_pool *pool, void *block, size_t size) {
    if (block && is_small(size))
        push(&pool->free_blocks[class_of(size)], block);
    else
        amc_memory_free(block);
}

void *script_pool_resize(script_pool *pool, void *block, size_t old_size, size_t size) {
    if (!block) return allocate(pool, size);
    if (!is_small(old_size) && !is_small(size)) return amc_memory_reallocate(block, size);
    void *moved = allocate(pool, size);
    if (!moved) return NULL;
    memcpy(moved, block, old_size < size ? old_size : size);
    script_pool_free(pool, block, old_size);
    return moved;
}

void script_pool_close(script_pool *pool) {
    while (pool->pages) {
        script_pool_link *page = pool->pages;
        pool->pages = page->next;
        amc_memory_free(page);
    }
    *pool = (script_pool){0};
}
