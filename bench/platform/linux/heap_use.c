#include "platform/heap_use.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef __GLIBC__
/* The sixth number of this file is the pages of data and stack. Stdio would allocate to read it. */
static size_t library_bytes(void) {
    char text[256] = "", *rest = text;
    int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0 || read(file, text, sizeof text - 1) <= 0) abort();
    close(file);
    size_t pages = 0;
    for (int i = 0; i < 6; i++) pages = strtoul(rest, &rest, 10);
    return pages * (size_t)sysconf(_SC_PAGESIZE);
}
#elif __GLIBC_PREREQ(2, 33)
static size_t library_bytes(void) {
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}
#else
static size_t library_bytes(void) {
    struct mallinfo heap = mallinfo();
    return (unsigned)heap.uordblks + (unsigned)heap.hblkhd;
}
#endif

size_t amc_heap_in_use(void) {
    /* A sanitizer has an allocator of its own. */
    void *symbol = dlsym(RTLD_DEFAULT, "__sanitizer_get_current_allocated_bytes");
    size_t (*sanitizer_bytes)(void);
    memcpy(&sanitizer_bytes, &symbol, sizeof symbol);
    return sanitizer_bytes ? sanitizer_bytes() : library_bytes();
}
