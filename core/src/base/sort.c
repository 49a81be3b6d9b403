/* This is an introsort: a quicksort, with a heapsort for short runs and for unlucky pivots. */
#include <amc/internal/sort.h>

#include <stdint.h>
#include <string.h>

enum { FEWEST_TO_PARTITION = 8, DEEPEST_PARTITION = 48 };

typedef struct run {
    unsigned char *items;
    size_t count, item_size;
    int (*compare)(const void *a, const void *b);
} run;

static unsigned char *item(const run *r, size_t index) {
    return r->items + index * r->item_size;
}

static int compare_at(const run *r, size_t a, size_t b) {
    return r->compare(item(r, a), item(r, b));
}

static inline void swap_bytes(unsigned char *a, unsigned char *b, size_t size) {
    uint64_t of_a, of_b;
    memcpy(&of_a, a, size);
    memcpy(&of_b, b, size);
    memcpy(a, &of_b, size);
    memcpy(b, &of_a, size);
}

static void swap(const run *r, size_t first, size_t second) {
    unsigned char *a = item(r, first), *b = item(r, second);
    size_t size = r->item_size, done = 0;
    for (; done + sizeof(uint64_t) <= size; done += sizeof(uint64_t))
        swap_bytes(a + done, b + done, sizeof(uint64_t));
    for (; done < size; done++) swap_bytes(a + done, b + done, 1);
}

static void sift_down(const run *heap, size_t parent) {
    for (size_t child; (child = 2 * parent + 1) < heap->count; parent = child) {
        if (child + 1 < heap->count && compare_at(heap, child, child + 1) < 0) child++;
        if (compare_at(heap, parent, child) >= 0) return;
        swap(heap, parent, child);
    }
}

static void heap_sort(run heap) {
    for (size_t parent = heap.count / 2; parent-- > 0;) sift_down(&heap, parent);
    while (heap.count > 1) {
        swap(&heap, 0, --heap.count);
        sift_down(&heap, 0);
    }
}

/* Takes the middle item as the pivot, and returns where that ends up. Both scans stop at an equal
 * item, so a run of equal ones is split in half. */
static size_t partition(const run *r) {
    swap(r, 0, r->count / 2);
    size_t low = 0, high = r->count;
    for (;;) {
        while (++low < r->count && compare_at(r, low, 0) < 0) continue;
        while (--high > 0 && compare_at(r, high, 0) > 0) continue;
        if (low >= high) break;
        swap(r, low, high);
    }
    swap(r, 0, high);
    return high;
}

static void sort(run r, int depth) {
    for (; r.count >= FEWEST_TO_PARTITION && depth < DEEPEST_PARTITION; depth++) {
        size_t pivot = partition(&r);
        sort((run){item(&r, pivot + 1), r.count - pivot - 1, r.item_size, r.compare}, depth + 1);
        r.count = pivot;
    }
    heap_sort(r);
}

void amc_sort(void *items, size_t count, size_t item_size,
              int (*compare)(const void *a, const void *b)) {
    if (count > 1) sort((run){items, count, item_size, compare}, 0);
}
