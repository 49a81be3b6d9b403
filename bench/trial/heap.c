#include "heap.h"

#include <dlfcn.h>
#include <malloc.h>
#include <string.h>

size_t amc_heap_in_use(void) {
    /* A sanitizer has an allocator of its own. */
    void *symbol = dlsym(RTLD_DEFAULT, "__sanitizer_get_current_allocated_bytes");
    size_t (*sanitizer_bytes)(void);
    memcpy(&sanitizer_bytes, &symbol, sizeof symbol);
    if (sanitizer_bytes) return sanitizer_bytes();
#if __GLIBC_PREREQ(2, 33)
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
#else
    struct mallinfo heap = mallinfo();
    return (unsigned)heap.uordblks + (unsigned)heap.hblkhd;
#endif
}
