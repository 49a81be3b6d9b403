#ifndef BENCH_PLATFORM_HEAP_USE_H
#define BENCH_PLATFORM_HEAP_USE_H

#include <stddef.h>

/* Returns the bytes that any thread or library has allocated and not freed. Before glibc 2.33 it
 * wraps at 4 GiB. musl keeps no such count, so there it is all the data that the process maps. */
size_t amc_heap_in_use(void);

#endif
