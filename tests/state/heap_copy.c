#include "heap_copy.h"

#include "support/check.h"
#include "support/wrap.h"

#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_REGIONS = 4096 };

typedef struct saved_region {
    amc_region *address;
    /* These bytes begin with the region's header, which gives their number. */
    amc_region *bytes;
} saved_region;

static saved_region saved[MAX_REGIONS];
static size_t saved_count;
static amc_heap saved_heap;

static const saved_region *find_saved(const void *address) {
    for (size_t i = 0; i < saved_count; i++) {
        if (saved[i].address == address) return &saved[i];
    }
    return NULL;
}

WRAP(void, free, (void *block)) {
    if (!find_saved(block)) __real_free(block);
}

WRAP(void *, realloc, (void *block, size_t size)) {
    const saved_region *kept = find_saved(block);
    if (!kept) return __real_realloc(block, size);
    void *moved = malloc(size);
    return moved ? memcpy(moved, block, size < kept->bytes->size ? size : kept->bytes->size) : NULL;
}

static void save(amc_region *region) {
    amc_region *bytes = malloc(region->size);
    assert_true(bytes && saved_count < MAX_REGIONS);
    saved[saved_count++] = (saved_region){region, memcpy(bytes, region, region->size)};
}

void heap_copy_take(amc_heap *heap) {
    memcpy(&saved_heap, heap, sizeof *heap);
    for (amc_link *link = heap->regions.first; link; link = link->next)
        save(AMC_MEMBER(link, amc_region, link));
    if (heap->spare) save(heap->spare);
}

void heap_copy_put_back(amc_heap *heap) {
    /* The wrapper is called by name, since a compiler assumes that a call to free ends the
     * block. */
    for (amc_link *link = heap->regions.first, *next; link; link = next) {
        next = link->next;
        __wrap_free(AMC_MEMBER(link, amc_region, link));
    }
    __wrap_free(heap->spare);

    for (; saved_count; saved_count--) {
        const saved_region *region = &saved[saved_count - 1];
        memcpy(region->address, region->bytes, region->bytes->size);
        __real_free(region->bytes);
    }
    memcpy(heap, &saved_heap, sizeof *heap);
    assert_true(amc_heap_is_valid(heap));
}
