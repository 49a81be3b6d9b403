/* What the process holds. */
#include "stress.h"

#include <dirent.h>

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
