#include "base/sort.h"

typedef struct heap {
    unsigned char *items;
    size_t count, item_size;
    int (*compare)(const void *a, const void *b);
} heap;

static unsigned char *item(const heap *h, size_t index) {
    return h->items + index * h->item_size;
}

static void swap(unsigned char *restrict a, unsigned char *restrict b, size_t size) {
    for (size_t i = 0; i < size; i++) {
        unsigned char kept = a[i];
        a[i] = b[i];
        b[i] = kept;
    }
}

static void sink(const heap *h, size_t parent) {
    for (size_t child; (child = 2 * parent + 1) < h->count; parent = child) {
        if (child + 1 < h->count && h->compare(item(h, child), item(h, child + 1)) < 0) child++;
        if (h->compare(item(h, parent), item(h, child)) >= 0) return;
        swap(item(h, parent), item(h, child), h->item_size);
    }
}

void amc_sort(void *items, size_t count, size_t item_size,
              int (*compare)(const void *a, const void *b)) {
    heap h = {items, count, item_size, compare};
    for (size_t parent = count / 2; parent-- > 0;) sink(&h, parent);
    while (h.count > 1) {
        swap(item(&h, 0), item(&h, --h.count), item_size);
        sink(&h, 0);
    }
}
