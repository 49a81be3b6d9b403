#include <amc/internal/array.h>

#include <stdint.h>
#include <string.h>

enum { SMALLEST_CAPACITY = 8, LARGE_CAPACITY = 1024, LARGE_ITEM_BYTES = 256 };

bool amc_array_grow(amc_heap *heap, void *items_address, size_t *capacity, size_t total,
                    size_t item_size) {
    /* Large arrays hold an item for each body, so their slack is kept small. */
    size_t grown = *capacity + *capacity / (*capacity < LARGE_CAPACITY ? 2 : 8);
    if (grown < total) grown = total;
    if (grown < SMALLEST_CAPACITY && item_size < LARGE_ITEM_BYTES) grown = SMALLEST_CAPACITY;
    if (grown > SIZE_MAX / item_size) return false;

    /* The pointer is of the caller's type, so it is moved as bytes. */
    char *items;
    memcpy(&items, items_address, sizeof items);
    items = amc_reallocate(heap, items, grown * item_size);
    if (!items) return false;
    memset(items + *capacity * item_size, 0, (grown - *capacity) * item_size);
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}
