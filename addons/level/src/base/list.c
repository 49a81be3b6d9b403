#include "base/list.h"

#include <stdlib.h>
#include <string.h>

bool amc_list_grow(void *items_address, size_t *capacity, size_t item_size) {
    size_t grown = *capacity ? 2 * *capacity : 16;
    /* The pointer is of the caller's type, so it is moved as bytes. */
    void *items;
    memcpy(&items, items_address, sizeof items);
    items = realloc(items, grown * item_size);
    if (!items) return false;
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return true;
}
