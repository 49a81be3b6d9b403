#include "base/index.h"

#include <stdlib.h>

static int compare_entries(const void *first, const void *second) {
    const amc_index_entry *a = first, *b = second;
    if (a->key != b->key) return a->key < b->key ? -1 : 1;
    return ((uintptr_t)a->value > (uintptr_t)b->value) -
           ((uintptr_t)a->value < (uintptr_t)b->value);
}

void amc_index_sort(amc_index *index, size_t first) {
    if (first < index->count)
        qsort(index->items + first, index->count - first, sizeof *index->items, compare_entries);
}

size_t amc_index_find(const amc_index *index, uint64_t key) {
    size_t low = 0, high = index->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (index->items[middle].key < key) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low < index->count && index->items[low].key == key ? low : index->count;
}

const void *amc_index_value(const amc_index *index, uint64_t key) {
    size_t position = amc_index_find(index, key);
    return position < index->count ? index->items[position].value : NULL;
}

uint64_t amc_index_hash(uint64_t hash, const void *bytes, size_t size) {
    for (const unsigned char *byte = bytes; size--; byte++) hash = (hash ^ *byte) * 0x100000001B3u;
    return hash;
}
