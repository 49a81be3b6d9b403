#include "support/check.h"

#include "base/heap.h"

#include <amc/internal/array.h>
#include <amc/random.h>

#include <stdalign.h>
#include <stdatomic.h>
#include <string.h>

/* Every byte of a marked block is its `fill`, so that an overlap with another block shows. */
typedef struct marked_block {
    unsigned char *bytes;
    size_t size;
    unsigned char fill;
} marked_block;

static bool is_filled(const unsigned char *bytes, size_t size, unsigned char fill) {
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] != fill) return false;
    }
    return true;
}

/* Most sizes are small, and some are on either side of the largest that shares a region. */
static size_t random_size(amc_rng *rng) {
    return (size_t)amc_rng_int(rng, 0, amc_rng_int(rng, 0, 3) ? 250 : 1500);
}

/* Frees, resizes or allocates one block. Returns false if the heap broke a promise. */
static bool change_block(amc_heap *heap, marked_block *block, amc_rng *rng) {
    if (!is_filled(block->bytes, block->size, block->fill)) return false;
    int choice = amc_rng_int(rng, 0, 2);
    if (choice == 0) {
        amc_free(block->bytes);
        *block = (marked_block){0};
        return true;
    }

    size_t size = random_size(rng), kept = size < block->size ? size : block->size;
    bool is_new = !block->bytes;
    block->bytes = is_new ? amc_allocate(heap, size) : amc_reallocate(heap, block->bytes, size);
    if (!block->bytes || (uintptr_t)block->bytes % alignof(max_align_t) != 0 ||
        !is_filled(block->bytes, is_new ? size : kept, is_new ? 0 : block->fill))
        return false;
    block->size = size;
    block->fill = (unsigned char)amc_rng_int(rng, 1, 255);
    memset(block->bytes, block->fill, size);
    return true;
}

static size_t count_regions(const amc_heap *heap) {
    size_t count = 0;
    for (const amc_link *link = heap->regions.first; link; link = link->next) count++;
    return count;
}

static void random_use_keeps_every_block_whole_and_leaves_nothing(void **state) {
    (void)state;
    for (int apart = 0; apart < 2; apart++) {
        amc_heap heap;
        amc_heap_init(&heap, apart);
        amc_rng rng = {7};
        marked_block blocks[1000] = {0};
        for (int i = 0; i < 50000; i++) {
            assert_true(change_block(&heap, &blocks[amc_rng_int(&rng, 0, 999)], &rng));
            if (i % 100 == 0) assert_true(amc_heap_is_valid(&heap));
        }
        for (size_t i = 0; i < AMC_COUNT_OF(blocks); i++) amc_free(blocks[i].bytes);
        assert_true(amc_heap_is_valid(&heap));
        assert_int_equal(count_regions(&heap), 0);
        amc_heap_destroy(&heap);
    }
}

static void the_validator_sees_a_write_past_the_end_of_a_block(void **state) {
    (void)state;
    amc_heap heap;
    amc_heap_init(&heap, false);
    unsigned char *block = amc_allocate(&heap, 40);
    block[40] ^= 1;
    assert_false(amc_heap_is_valid(&heap));
    block[40] ^= 1;
    assert_true(amc_heap_is_valid(&heap));
    amc_free(block);
    amc_heap_destroy(&heap);
}

static void small_blocks_take_eight_bytes_more_and_share_few_regions(void **state) {
    (void)state;
    enum { COUNT = 20000, SIZE = 184 };
    static void *blocks[COUNT];
    amc_heap heap;
    amc_heap_init(&heap, false);
    blocks[0] = amc_allocate(&heap, SIZE);
    assert_in_range(heap.free_space.shared_bytes, SIZE, 8 << 10);
    for (size_t i = 1; i < COUNT; i++) blocks[i] = amc_allocate(&heap, SIZE);
    assert_in_range(heap.free_space.shared_bytes, COUNT * (SIZE + 8), COUNT * (SIZE + 12));
    assert_in_range(count_regions(&heap), 1, COUNT / 250);
    for (size_t i = 0; i < COUNT; i++) amc_free(blocks[i]);
    amc_heap_destroy(&heap);
}

static void room_that_small_blocks_leave_serves_larger_ones(void **state) {
    (void)state;
    enum { COUNT = 4000, KEPT_EVERY = 100 };
    static void *small[COUNT], *large[COUNT / 25];
    amc_heap heap;
    amc_heap_init(&heap, false);
    for (size_t i = 0; i < COUNT; i++) small[i] = amc_allocate(&heap, 40);
    size_t before = heap.free_space.shared_bytes;
    for (size_t i = 0; i < COUNT; i++) {
        if (i % KEPT_EVERY) amc_free(small[i]);
    }
    for (size_t i = 0; i < AMC_COUNT_OF(large); i++) large[i] = amc_allocate(&heap, 900);
    assert_int_equal(heap.free_space.shared_bytes, before);

    for (size_t i = 0; i < COUNT; i += KEPT_EVERY) amc_free(small[i]);
    for (size_t i = 0; i < AMC_COUNT_OF(large); i++) amc_free(large[i]);
    amc_heap_destroy(&heap);
}

static void a_size_that_cannot_be_had_is_refused_and_the_block_stays(void **state) {
    (void)state;
    amc_heap heap;
    amc_heap_init(&heap, false);
    amc_heap *const heaps[] = {&heap, AMC_SCRATCH};
    for (size_t i = 0; i < AMC_COUNT_OF(heaps); i++) {
        assert_null(amc_allocate(heaps[i], SIZE_MAX));
        for (size_t size = 10; size <= 10000; size *= 1000) {
            unsigned char *block = memset(amc_allocate(heaps[i], size), 5, size);
            assert_null(amc_reallocate(heaps[i], block, SIZE_MAX - 8));
            assert_true(is_filled(block, size, 5) && amc_heap_is_valid(&heap));
            amc_free(block);
        }
    }
    amc_heap_destroy(&heap);
}

/* Each thread takes a block, changes it, and puts it back, so that many blocks are
 * resized or freed by the thread that did not allocate them. */
typedef struct two_threads {
    amc_heap heap;
    marked_block blocks[64];
    atomic_bool taken[64];
    _Atomic uint64_t seed;
    atomic_bool broken;
} two_threads;

static void change_shared_blocks(void *argument) {
    two_threads *shared = argument;
    amc_rng rng = {shared->seed++};
    for (int i = 0; i < 50000 && !shared->broken; i++) {
        int index = amc_rng_int(&rng, 0, 63);
        if (atomic_exchange(&shared->taken[index], true)) continue;
        if (!change_block(&shared->heap, &shared->blocks[index], &rng)) shared->broken = true;
        shared->taken[index] = false;
    }
}

static void two_threads_allocate_and_free_each_others_blocks(void **state) {
    (void)state;
    static two_threads shared;
    amc_heap_init(&shared.heap, false);
    amc_thread other;
    assert_int_equal(
        amc_thread_start(&other, &(amc_thread_desc){"other", change_shared_blocks, &shared}), 0);
    change_shared_blocks(&shared);
    amc_thread_join(&other);

    assert_false(shared.broken);
    assert_true(amc_heap_is_valid(&shared.heap));
    for (size_t i = 0; i < AMC_COUNT_OF(shared.blocks); i++) amc_free(shared.blocks[i].bytes);
    assert_int_equal(count_regions(&shared.heap), 0);
    amc_heap_destroy(&shared.heap);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_use_keeps_every_block_whole_and_leaves_nothing),
        cmocka_unit_test(the_validator_sees_a_write_past_the_end_of_a_block),
        cmocka_unit_test(small_blocks_take_eight_bytes_more_and_share_few_regions),
        cmocka_unit_test(room_that_small_blocks_leave_serves_larger_ones),
        cmocka_unit_test(a_size_that_cannot_be_had_is_refused_and_the_block_stays),
        cmocka_unit_test(two_threads_allocate_and_free_each_others_blocks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
