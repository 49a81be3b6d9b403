/* The growable array. A zeroed one is empty, and a failed growth leaves it as it was. Arrays keep
 * their capacity, which is why steady-state ticks and frames allocate nothing. */
#ifndef AMC_INTERNAL_ARRAY_H
#define AMC_INTERNAL_ARRAY_H

#include <amc/internal/heap.h>

#include <stdlib.h>

AMC_BEGIN_DECLS

#define AMC_ARRAY(type)                                       \
    struct {                                                  \
        type *items; /* NOLINT(bugprone-macro-parentheses) */ \
        size_t count, capacity;                               \
    }

#define AMC_COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof(fixed_array)[0])

/* The macros below may evaluate `array` and `total` more than once. Those that can grow an array
 * yield false when out of memory, and must be given the same heap each time. */

/* Makes room for `total` items. New room is zeroed. */
#define amc_array_reserve(heap, array, total) \
    ((total) <= (array)->capacity ||          \
     amc_array_grow((heap), &(array)->items, &(array)->capacity, (total), sizeof *(array)->items))

#define amc_array_resize(heap, array, total) \
    (amc_array_reserve(heap, array, total) ? ((array)->count = (total), true) : false)

#define amc_array_push(heap, array, ...)                            \
    (amc_array_reserve(heap, array, (array)->count + 1)             \
         ? ((array)->items[(array)->count++] = (__VA_ARGS__), true) \
         : false)

/* Keeps the room beyond an array's count out of the coming snapshot, and so no longer zeroed. */
#define amc_array_snapshot_items(array) \
    amc_snapshot_only_start((array)->items, (array)->count * sizeof *(array)->items)

#define amc_array_free(array) \
    (amc_free((array)->items), (array)->items = NULL, (array)->count = (array)->capacity = 0)

bool amc_array_grow(amc_heap *heap, void *items_address, size_t *capacity, size_t total,
                    size_t item_size);

AMC_END_DECLS

#endif
