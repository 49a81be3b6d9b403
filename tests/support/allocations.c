#include "allocations.h"

#include "wrap.h"

#include "snapshot/store.h"

#include <errno.h>
#include <stdatomic.h>
#include <stddef.h>

/* Every access is relaxed, since any stronger order would hide races from ThreadSanitizer. */
static _Atomic int64_t made, live, live_in_system, stores_made, failed, first_to_fail, last_to_fail;

static int64_t get(_Atomic int64_t *counter) {
    return atomic_load_explicit(counter, memory_order_relaxed);
}

static int64_t add(_Atomic int64_t *counter, int64_t amount) {
    return atomic_fetch_add_explicit(counter, amount, memory_order_relaxed) + amount;
}

int64_t allocations_made(void) {
    return get(&made);
}

int64_t allocations_live(void) {
    return get(&live);
}

int64_t allocations_live_in_system(void) {
    return get(&live_in_system);
}

int64_t allocations_snapshot_stores(void) {
    return get(&stores_made);
}

void allocations_fail_nth(int64_t nth, bool and_later) {
    first_to_fail = get(&made) + nth;
    last_to_fail = !nth ? 0 : and_later ? INT64_MAX : first_to_fail;
    failed = 0;
}

int64_t allocations_failed(void) {
    return get(&failed);
}

/* A call to amc's allocator counts once, whether or not that calls malloc in its turn. */
static _Thread_local bool in_allocator;

static bool allowed(void) {
    if (in_allocator) return true;
    int64_t number = add(&made, 1);
    if (number < get(&first_to_fail) || number > get(&last_to_fail)) return true;
    add(&failed, 1);
    errno = ENOMEM;
    return false;
}

static void *counted(void *block) {
    if (block && !in_allocator) add(&live, 1);
    return block;
}

static void *from_system(void *block) {
    if (block) add(&live_in_system, 1);
    return counted(block);
}

WRAP(void *, malloc, (size_t size)) {
    return allowed() ? from_system(__real_malloc(size)) : NULL;
}

WRAP(void *, calloc, (size_t count, size_t size)) {
    return allowed() ? from_system(__real_calloc(count, size)) : NULL;
}

WRAP(void *, realloc, (void *block, size_t size)) {
    if (!allowed()) return NULL;
    return block ? __real_realloc(block, size) : from_system(__real_realloc(NULL, size));
}

/* The C library of Windows lacks this function. */
#ifndef _WIN32
WRAP(void *, aligned_alloc, (size_t alignment, size_t size)) {
    return allowed() ? from_system(__real_aligned_alloc(alignment, size)) : NULL;
}
#endif

WRAP(void, free, (void *block)) {
    if (block && !in_allocator) add(&live, -1);
    if (block) add(&live_in_system, -1);
    __real_free(block);
}

WRAP(void *, amc_reallocate, (amc_heap * heap, void *block, size_t size)) {
    if (!allowed()) return NULL;
    in_allocator = true;
    void *result = __real_amc_reallocate(heap, block, size);
    in_allocator = false;
    return block ? result : counted(result);
}

WRAP(void *, amc_allocate, (amc_heap * heap, size_t size)) {
    if (!allowed()) return NULL;
    in_allocator = true;
    void *result = __real_amc_allocate(heap, size);
    in_allocator = false;
    return counted(result);
}

/* A resource counts as the block from malloc that it is, and its release may free others. */
WRAP(void, amc_free, (void *block)) {
    in_allocator = block && !amc_is_resource(block);
    if (in_allocator) add(&live, -1);
    __real_amc_free(block);
    in_allocator = false;
}

WRAP(void, amc_heap_destroy, (amc_heap * heap)) {
    in_allocator = true;
    __real_amc_heap_destroy(heap);
    in_allocator = false;
}

WRAP(amc_snapshot_store *, amc_snapshot_store_new, (amc_heap * heap)) {
    add(&stores_made, 1);
    return __real_amc_snapshot_store_new(heap);
}
