/* POSIX has no count of the heap. This is macOS's, and Linux's is in linux/heap_use.c. */
#include "platform/heap_use.h"

#ifdef __APPLE__
#include <malloc/malloc.h>

size_t amc_heap_in_use(void) {
    return mstats().bytes_used;
}
#endif
