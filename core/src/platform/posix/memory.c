/* POSIX has no count of the heap. This is macOS's, and Linux's is in linux/memory.c. */
#include "platform/process.h"

#ifdef __APPLE__
#include <malloc/malloc.h>

size_t amc_allocated_bytes(void) {
    return mstats().bytes_used;
}
#endif
