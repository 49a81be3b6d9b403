#include "base/heap.h"

#include "base/sanitizers.h"

#include <amc/internal/assertion.h>

#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

/* Blocks are measured in units of this many bytes, and their contents are aligned to it. */
enum { UNIT = 16 };
/* A shared region is a quarter as large as all the others together, within these limits in bytes,
 * so that a small world takes little and a large one wastes little. */
enum { SMALLEST_REGION = 8 << 10, LARGEST_REGION = 64 << 10 };

typedef enum block_status { FREE, IN_USE, ALONE } block_status;

/* This header comes right before a block's contents. A free block's contents are its link in a bin.
 * A shared region ends with a header of size zero, which is in use and so never merges. */
typedef struct header {
    /* Sizes are in units, header included. The first block's `previous_size` is zero. */
    uint16_t size, previous_size;
    /* The contents begin this many units after the start of the region. */
    uint16_t offset;
    uint16_t status;
} header;

enum {
    FIRST_OFFSET = (sizeof(amc_region) + sizeof(header) + UNIT - 1) / UNIT,
    SMALLEST_SIZE = (sizeof(header) + sizeof(amc_link) + UNIT - 1) / UNIT,
    LAST_BIN = AMC_HEAP_BINS - 1,
    LARGEST_SHARED_BYTES = (size_t)LAST_BIN * UNIT - sizeof(header)
};
_Static_assert(UNIT % alignof(max_align_t) == 0, "contents are aligned for any type");

static size_t bytes_in(size_t units) {
    return units * UNIT;
}

static header *header_of(void *contents) {
    return (header *)contents - 1;
}

static header *next_of(header *block) {
    return (header *)((char *)block + bytes_in(block->size));
}

static header *previous_of(header *block) {
    return (header *)((char *)block - bytes_in(block->previous_size));
}

static amc_region *region_of(header *block) {
    return (amc_region *)((char *)(block + 1) - bytes_in(block->offset));
}

static header *first_in(amc_region *region) {
    return header_of((char *)region + bytes_in(FIRST_OFFSET));
}

static size_t capacity_of(header *block) {
    return block->status == ALONE ? region_of(block)->size - bytes_in(FIRST_OFFSET)
                                  : bytes_in(block->size) - sizeof *block;
}

static void lock(amc_heap *heap) {
    if (heap->keeps_blocks_apart) amc_hide_from_race_detector(true);
    amc_mutex_lock(&heap->lock);
}

static void unlock(amc_heap *heap) {
    amc_mutex_unlock(&heap->lock);
    if (heap->keeps_blocks_apart) amc_hide_from_race_detector(false);
}

static void free_region(amc_region *region) {
    if (region->release) region->release(first_in(region) + 1);
    free(region);
}

/* The region has left its heap's list. If an image has it, it is freed with the last that does. */
static void free_or_retire(amc_region *region) {
    region->is_retired = true;
    if (!region->pins) free_region(region);
}

/* Blocks that have a region to themselves. */

static void set_listed(amc_region *region, bool listed) {
    amc_heap *heap = region->heap;
    if (!heap) return;
    lock(heap);
    (listed ? amc_list_append : amc_list_unlink)(&heap->regions, &region->link);
    unlock(heap);
}

static bool fits_a_region(size_t size) {
    return size <= PTRDIFF_MAX - bytes_in(FIRST_OFFSET);
}

static void *allocate_alone(amc_heap *heap, size_t size) {
    amc_region *region = fits_a_region(size) ? calloc(1, bytes_in(FIRST_OFFSET) + size) : NULL;
    if (!region) return NULL;
    *region = (amc_region){heap, .size = bytes_in(FIRST_OFFSET) + size};
    *first_in(region) = (header){.offset = FIRST_OFFSET, .status = ALONE};
    set_listed(region, true);
    return first_in(region) + 1;
}

/* The region leaves the list meanwhile, so that the other thread need not wait for a long copy. */
static void *reallocate_alone(amc_region *region, size_t size) {
    if (!fits_a_region(size)) return NULL;
    set_listed(region, false);
    amc_region *moved = realloc(region, bytes_in(FIRST_OFFSET) + size);
    if (moved) *moved = (amc_region){moved->heap, .size = bytes_in(FIRST_OFFSET) + size};
    set_listed(moved ? moved : region, true);
    return moved ? first_in(moved) + 1 : NULL;
}

/* Blocks in shared regions. The caller of each of these holds the lock. */

static unsigned bin_of(const header *block) {
    return block->size < LAST_BIN ? block->size : LAST_BIN;
}

static void put_in_bin(amc_heap *heap, header *block) {
    block->status = FREE;
    amc_list_append(&heap->free_space.bins[bin_of(block)], (amc_link *)(block + 1));
    heap->free_space.filled_bins |= UINT64_C(1) << bin_of(block);
}

static void take_from_bin(amc_heap *heap, header *block) {
    amc_list *bin = &heap->free_space.bins[bin_of(block)];
    amc_list_unlink(bin, (amc_link *)(block + 1));
    if (!bin->first) heap->free_space.filled_bins &= ~(UINT64_C(1) << bin_of(block));
}

static void set_size(header *block, size_t units) {
    block->size = (uint16_t)units;
    next_of(block)->previous_size = block->size;
}

static amc_region *new_shared_region(amc_heap *heap) {
    size_t size = heap->free_space.shared_bytes / 4 / UNIT * UNIT;
    size = size < SMALLEST_REGION ? SMALLEST_REGION : size > LARGEST_REGION ? LARGEST_REGION : size;
    amc_region *region = malloc(size);
    if (!region) return NULL;
    *region = (amc_region){heap, .size = size};

    *header_of((char *)region + size) = (header){.status = IN_USE};
    *first_in(region) = (header){.offset = FIRST_OFFSET};
    set_size(first_in(region), size / UNIT - FIRST_OFFSET);
    return region;
}

/* Takes a block of at least `units` out of the lowest bin that has one, or out of a new region.
 * Returns null when out of memory. */
static header *take_best_fit(amc_heap *heap, size_t units) {
    uint64_t large_enough = heap->free_space.filled_bins >> units << units;
    if (large_enough) {
        header *block = header_of(heap->free_space.bins[__builtin_ctzll(large_enough)].first);
        take_from_bin(heap, block);
        return block;
    }
    amc_region *region = heap->spare ? heap->spare : new_shared_region(heap);
    if (!region) return NULL;
    heap->spare = NULL;
    heap->free_space.shared_bytes += region->size;
    amc_list_append(&heap->regions, &region->link);
    return first_in(region);
}

static header *allocate_shared(amc_heap *heap, size_t size) {
    size_t units = (sizeof(header) + size + UNIT - 1) / UNIT;
    if (units < SMALLEST_SIZE) units = SMALLEST_SIZE;
    header *block = take_best_fit(heap, units);
    if (!block) return NULL;
    block->status = IN_USE;

    size_t left = block->size - units;
    if (left >= SMALLEST_SIZE) {
        set_size(block, units);
        header *rest = next_of(block);
        rest->offset = (uint16_t)(block->offset + units);
        set_size(rest, left);
        put_in_bin(heap, rest);
    }
    return block;
}

static void release_empty_region(amc_heap *heap, amc_region *region) {
    amc_list_unlink(&heap->regions, &region->link);
    heap->free_space.shared_bytes -= region->size;
    if (heap->spare || region->pins) {
        free_or_retire(region);
    } else {
        heap->spare = region;
    }
}

static void free_shared(amc_heap *heap, header *block) {
    header *next = next_of(block), *previous = previous_of(block);
    if (next->status == FREE) {
        take_from_bin(heap, next);
        set_size(block, (size_t)block->size + next->size);
    }
    if (previous != block && previous->status == FREE) {
        /* The header is left behind inside the merged block, where it shows a second free. */
        block->status = FREE;
        take_from_bin(heap, previous);
        set_size(previous, (size_t)previous->size + block->size);
        block = previous;
    }
    if (block->previous_size || next_of(block)->size) {
        put_in_bin(heap, block);
    } else {
        release_empty_region(heap, region_of(block));
    }
}

/* The interface. */

void *amc_allocate(amc_heap *heap, size_t size) {
    if (!heap || heap->keeps_blocks_apart || size > LARGEST_SHARED_BYTES)
        return allocate_alone(heap, size);
    lock(heap);
    header *block = allocate_shared(heap, size);
    unlock(heap);
    return block ? memset(block + 1, 0, size) : NULL;
}

static void release_nothing(void *block) {
    (void)block;
}

void *amc_allocate_resource(amc_heap *heap, size_t size, void (*release)(void *block)) {
    void *block = allocate_alone(heap, size);
    if (block) region_of(header_of(block))->release = release ? release : release_nothing;
    return block;
}

amc_heap *amc_heap_of(void *block) {
    return region_of(header_of(block))->heap;
}

bool amc_is_resource(void *block) {
    return region_of(header_of(block))->release != NULL;
}

bool amc_is_in_snapshot(void *block) {
    return region_of(header_of(block))->pins > 0;
}

void amc_snapshot_only_start(void *block, size_t size) {
    header *own = block ? header_of(block) : NULL;
    if (own && own->status == ALONE) region_of(own)->unneeded = capacity_of(own) - size;
}

void *amc_reallocate(amc_heap *heap, void *block, size_t size) {
    if (!block) return amc_allocate(heap, size);
    header *old = header_of(block);
    AMC_ASSERT(old->status != FREE && region_of(old)->heap == heap && !amc_is_resource(block));
    if (old->status == ALONE && !amc_is_in_snapshot(block))
        return reallocate_alone(region_of(old), size);
    if (size <= capacity_of(old)) return block;

    void *moved = amc_allocate(heap, size);
    if (!moved) return NULL;
    memcpy(moved, block, capacity_of(old));
    amc_free(block);
    return moved;
}

void amc_free(void *block) {
    if (!block) return;
    header *freed = header_of(block);
    AMC_ASSERT(freed->status != FREE);
    amc_region *region = region_of(freed);
    if (freed->status == ALONE) {
        AMC_ASSERT(!region->is_retired);
        set_listed(region, false);
        free_or_retire(region);
        return;
    }
    amc_heap *heap = region->heap;
    lock(heap);
    free_shared(heap, freed);
    unlock(heap);
}

void amc_regions_free(amc_list regions) {
    for (amc_link *link = regions.first, *next; link; link = next) {
        next = link->next;
        free_region(AMC_MEMBER(link, amc_region, link));
    }
}

static bool is_under_memcheck(void) {
    const char *preloaded = getenv("LD_PRELOAD");
    return preloaded && strstr(preloaded, "vgpreload_memcheck");
}

bool amc_heap_is_watched(void) {
    const char *wish = getenv("AMC_SYSTEM_MALLOC");
    return AMC_SANITIZED || (wish && *wish && strcmp(wish, "0") != 0) || is_under_memcheck();
}

void amc_heap_init(amc_heap *heap, bool keeps_blocks_apart) {
    *heap = (amc_heap){keeps_blocks_apart, is_under_memcheck()};
    amc_mutex_init(&heap->lock);
}

void amc_heap_destroy(amc_heap *heap) {
    amc_regions_free(heap->regions);
    free(heap->spare);
    amc_mutex_destroy(&heap->lock);
}

/* Adds the number of its free blocks to `*free_blocks`. */
static bool shared_region_is_valid(amc_region *region, size_t *free_blocks) {
    size_t previous_size = 0;
    bool previous_is_free = false;
    header *block = first_in(region), *end = header_of((char *)region + region->size);
    for (; block < end; block = next_of(block)) {
        bool is_free = block->status == FREE;
        if (block->size < SMALLEST_SIZE || block->previous_size != previous_size ||
            region_of(block) != region || (is_free && previous_is_free))
            return false;
        *free_blocks += is_free;
        previous_size = block->size;
        previous_is_free = is_free;
    }
    return block == end && end->previous_size == previous_size;
}

bool amc_heap_is_valid(const amc_heap *heap) {
    size_t free_blocks = 0, shared_bytes = 0;
    for (amc_link *link = heap->regions.first; link; link = link->next) {
        amc_region *region = AMC_MEMBER(link, amc_region, link);
        if (region->heap != heap || region->is_retired) return false;
        if (first_in(region)->status == ALONE) continue;
        if (!shared_region_is_valid(region, &free_blocks)) return false;
        shared_bytes += region->size;
    }
    for (unsigned bin = 0; bin < AMC_HEAP_BINS; bin++) {
        if ((heap->free_space.filled_bins >> bin & 1) != (heap->free_space.bins[bin].first != NULL))
            return false;
        for (amc_link *link = heap->free_space.bins[bin].first; link;
             link = link->next, free_blocks--) {
            if (header_of(link)->status != FREE || bin_of(header_of(link)) != bin) return false;
        }
    }
    return free_blocks == 0 && shared_bytes == heap->free_space.shared_bytes;
}
