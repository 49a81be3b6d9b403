/* The monkey's calls on amc's allocator, and those on snapshots that must be refused. The traveller
 * makes the ones that work. */
#include "monkey.h"

#include <stdatomic.h>

/* This counts the resources that have not been released. A restore leaves it alone. */
static atomic_int open_resources;

static amc_snapshot any_bad_snapshot(monkey *m) {
    const uint64_t ids[] = {0, UINT64_MAX, amc_rng_bits(&m->rng), m->foreign_snapshot.id,
                            any_handle(m, CONTROLEES)};
    return (amc_snapshot){ONE_OF(&m->rng, ids)};
}

void call_snapshots(monkey *m) {
    static uint64_t spare;
    TRY(500, NOWHERE, amc_snapshot_restore(any_bad_snapshot(m)));
    TRY(500, NOWHERE, amc_snapshot_free(any_bad_snapshot(m)));
    if (!is_allowed(m, CHANGE) || m->closing) TRY(500, NOWHERE, amc_snapshot_take().id);
    TRY(200, NOWHERE, amc_snapshot_include(NULL, sizeof spare));
    TRY(200, NOWHERE, amc_snapshot_include(&spare, SIZE_MAX));
    TRY(200, NOWHERE, amc_time_travel_include(NULL, sizeof spare));
    TRY(200, NOWHERE, amc_time_travel_include(&spare, SIZE_MAX));

    /* These work until the first snapshot, and a restore does not make them work again. */
    m->is_outside = true;
    TRY(300, CHANGE, amc_snapshot_include(&spare, odds_of(m, 200) ? 0 : sizeof spare));
    TRY(300, CHANGE, amc_time_travel_include(&spare, odds_of(m, 200) ? 0 : sizeof spare));
    m->is_outside = false;
}

static void release(void *block) {
    (void)block;
    CHECK(atomic_fetch_sub_explicit(&open_resources, 1, memory_order_relaxed) > 0,
          "a resource was released twice");
}

void check_resources_released(void) {
    CHECK(!open_resources, "%d resources were never released", (int)open_resources);
}

static size_t any_size(monkey *m) {
    static const size_t hostile[] = {0, 70000, SIZE_MAX, SIZE_MAX - 15, SIZE_MAX / 2 + 1};
    return is_spiteful(m) ? ONE_OF(&m->rng, hostile) : (size_t)amc_rng_int(&m->rng, 1, 5000);
}

static void check_filling(lent_block block) {
    size_t count = 0;
    while (count < block.size && block.bytes[count] == block.filling) count++;
    CHECK(count == block.size, "byte %zu of a block of %zu has changed", count, block.size);
}

static void fill(monkey *m, lent_block *block) {
    block->filling = (unsigned char)m->digest;
    memset(block->bytes, block->filling, block->size);
}

/* A call that fails gives the log hook a turn, which may use the same block. So these two change it
 * only after a call that worked. */

static void allocate(monkey *m, lent_block *block) {
    lent_block made = {.size = any_size(m), .is_resource = odds_of(m, 300)};
    if (made.is_resource) {
        TRY(1000, ANY_SIDE,
            (made.bytes = amc_memory_allocate_resource(made.size, release)) != NULL);
    } else {
        TRY(1000, ANY_SIDE, (made.bytes = amc_memory_allocate(made.size)) != NULL);
    }
    if (!made.bytes) return;
    atomic_fetch_add_explicit(&open_resources, made.is_resource, memory_order_relaxed);
    check_filling(made);
    fill(m, &made);
    *block = made;
}

static void resize(monkey *m, lent_block *block) {
    size_t size = any_size(m);
    unsigned char *moved = NULL;
    TRY(1000, block->is_resource ? NOWHERE : ANY_SIDE,
        (moved = amc_memory_reallocate(block->bytes, size)) != NULL);
    if (!moved) return;
    check_filling((lent_block){moved, size < block->size ? size : block->size, block->filling});
    *block = (lent_block){moved, size};
    fill(m, block);
}

void call_memory(monkey *m) {
    lent_block *block = &ONE_OF(&m->rng, m->blocks);
    check_filling(*block);
    if (odds_of(m, 300)) {
        resize(m, block);
    } else if (odds_of(m, 300)) {
        LOOK(1000, ANY_SIDE, (amc_memory_free(block->bytes), 0));
        *block = (lent_block){0};
    } else if (!block->bytes) {
        allocate(m, block);
    } else if (!block->is_resource) {
        fill(m, block);
    }
}
