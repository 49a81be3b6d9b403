/* The inside of the Application's allocator; <amc/internal/heap.h> says what it is for.
 *
 * A heap is a list of *regions*, each of which is one block from malloc. A large block has a region
 * to itself. Small blocks lie end to end in shared regions, so that a world of many bodies is a few
 * long runs of bytes. Each block has an 8-byte header that gives its own size and that of the block
 * before it, and a freed block merges with its free neighbours. Free blocks are listed by size, so
 * the best fit is found in constant time. This is the classic segregated fit with boundary tags. */
#ifndef AMC_BASE_HEAP_H
#define AMC_BASE_HEAP_H

#include "platform/thread.h"

#include <amc/internal/heap.h>
#include <amc/internal/list.h>

/* Free blocks of n units of 16 bytes are in bin n. The last bin also takes all that are larger. */
enum { AMC_HEAP_BINS = 64 };

typedef struct amc_region {
    /* This is null for a block of AMC_SCRATCH, which is in no list. */
    amc_heap *heap;
    amc_link link;
    /* The region has this many bytes, counted from the start of this struct. */
    size_t size;
    /* This is null unless the region's one block is a resource. */
    void (*release)(void *block);

    /* The rest is for heap_image.h, which alone changes `pins`. The next image leaves out the last
     * `unneeded` bytes. */
    const struct amc_extent *latest;
    size_t unneeded;
    uint32_t pins;
    bool is_retired;
} amc_region;

/* This is what a heap knows of its shared regions. */
typedef struct amc_free_space {
    amc_list bins[AMC_HEAP_BINS];
    /* Bit n is set while bin n has a block. */
    uint64_t filled_bins;
    /* The shared regions of the list have this many bytes in all. */
    size_t shared_bytes;
} amc_free_space;

struct amc_heap {
    /* Every block has a region to itself, so that sanitizers and valgrind can watch each one. */
    bool keeps_blocks_apart;
    /* Images then compare no bytes, since valgrind would report those that were never set. */
    bool is_under_memcheck;

    /* The lock guards all that follows, and the headers of the blocks. */
    amc_mutex lock;
    amc_list regions;
    amc_free_space free_space;
    /* One shared region that has become empty is kept, out of the lists, so that a block that comes
     * and goes does not call malloc each time. */
    amc_region *spare;
};

/* Returns whether this build, valgrind or the environment asks for `keeps_blocks_apart`. */
bool amc_heap_is_watched(void);

void amc_heap_init(amc_heap *heap, bool keeps_blocks_apart);

/* Frees the blocks that are left. No image may have any. */
void amc_heap_destroy(amc_heap *heap);

amc_heap *amc_heap_of(void *block);
bool amc_is_resource(void *block);

/* Releases and frees regions that are in no heap's list, and that no image has. */
void amc_regions_free(amc_list regions);

/* Checks every header and every list, for tests and assertions. No other thread may use the heap.
 */
bool amc_heap_is_valid(const amc_heap *heap);

#endif
