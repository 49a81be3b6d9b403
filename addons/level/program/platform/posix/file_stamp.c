#include "../file_stamp.h"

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
