#include "platform/process.h"

#include <fcntl.h>
#include <malloc.h>
#include <stdlib.h>
#include <unistd.h>

#ifndef __GLIBC__
/* The sixth number of this file is the pages of data and stack. Stdio would allocate to read it. */
static size_t library_bytes(void) {
    char text[256] = "", *rest = text;
    int file = open("/proc/self/statm", O_RDONLY | O_CLOEXEC);
    if (file < 0) return 0;
    if (read(file, text, sizeof text - 1) < 0) *text = '\0';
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

/* A sanitizer has an allocator of its own. This is null in a program that has none. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
__attribute__((weak, visibility("default"))) size_t __sanitizer_get_current_allocated_bytes(void);

size_t amc_allocated_bytes(void) {
    return __sanitizer_get_current_allocated_bytes ? __sanitizer_get_current_allocated_bytes()
                                                   : library_bytes();
}
