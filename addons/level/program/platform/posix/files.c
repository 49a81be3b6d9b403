#include "../files.h"

#include "base/index.h"

#include <sys/stat.h>

#ifdef __APPLE__
#define st_ctim st_ctimespec
#endif

uint64_t file_stamp(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0) return 0;
    const uint64_t facts[] = {(uint64_t)status.st_ctim.tv_sec, (uint64_t)status.st_ctim.tv_nsec,
                              (uint64_t)status.st_size, (uint64_t)status.st_ino};
    return amc_index_hash(AMC_HASH_START, facts, sizeof facts);
}

bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
