/* This sort is for ticks and frames, where qsort will not do because glibc's allocates. */
#ifndef AMC_INTERNAL_SORT_H
#define AMC_INTERNAL_SORT_H

#include <amc/base.h>

AMC_BEGIN_DECLS

/* Sorts as qsort does, in place. Equal items end up in no particular order. */
void amc_sort(void *items, size_t count, size_t item_size,
              int (*compare)(const void *a, const void *b));

/* Yields what a comparison function returns for two numbers. */
#define AMC_ORDER(a, b) (((a) > (b)) - ((a) < (b)))

AMC_END_DECLS

#endif
