/* Copies a heap away, and later back to the same addresses. There is one copy at a time, and no
 * other thread may use the heap meanwhile. */
#ifndef AMC_TESTS_STATE_HEAP_COPY_H
#define AMC_TESTS_STATE_HEAP_COPY_H

#include <amc/internal/heap.h>

/* Until the copy is put back, a region that the heap frees or moves is kept where it was. */
void heap_copy_take(amc_heap *heap);

/* Frees the regions that the heap has gained since, and restores the others. */
void heap_copy_put_back(amc_heap *heap);

#endif
