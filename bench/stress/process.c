/* What the process holds. */
#include "stress.h"

#include <dirent.h>
#include <dlfcn.h>
#include <malloc.h>
#include <string.h>

size_t heap_in_use(void) {
    /* A sanitizer has an allocator of its own. */
    void *symbol = dlsym(RTLD_DEFAULT, "__sanitizer_get_current_allocated_bytes");
    size_t (*sanitizer_bytes)(void);
    memcpy(&sanitizer_bytes, &symbol, sizeof symbol);
    if (sanitizer_bytes) return sanitizer_bytes();
    struct mallinfo2 heap = mallinfo2();
    return heap.uordblks + heap.hblkhd;
}

size_t open_file_count(void) {
    DIR *files = opendir("/proc/self/fd");
    CHECK(files, "cannot list /proc/self/fd");
    size_t count = 0;
    while (readdir(files)) count++;
    closedir(files);
    return count;
}

#ifdef __SANITIZE_THREAD__
/* Stops at the first race, so that the round that is blamed is the one that had it. */
const char *__tsan_default_options(void);
const char *__tsan_default_options(void) {
    return "halt_on_error=1";
}
#endif
