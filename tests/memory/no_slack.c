/* Takes the spare room out of the queue, the array and the pool. A short run would otherwise see
 * each of them allocate once, and would try only the first of the calls that can fail. */
#include "support/wrap.h"

#include "base/queue.h"

#include <amc/internal/array.h>
#include <amc/internal/pool.h>

static bool can_allocate(void) {
    void *volatile block = malloc(1);
    bool allocated = block != NULL;
    free(block);
    return allocated;
}

WRAP(void *, amc_queue_push,
     (amc_queue * queue, uint64_t batch, amc_queue_call *call, size_t size)) {
    return can_allocate() ? __real_amc_queue_push(queue, batch, call, size) : NULL;
}

WRAP(void *, amc_pool_take, (amc_pool * pool)) {
    return can_allocate() ? __real_amc_pool_take(pool) : NULL;
}

WRAP(bool, amc_array_grow,
     (amc_heap * heap, void *items, size_t *capacity, size_t total, size_t item_size)) {
    if (!__real_amc_array_grow(heap, items, capacity, total, item_size)) return false;
    *capacity = total;
    return true;
}
