#include "atlas/asset_file.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

static const char *map(amc_asset *asset, int file) {
    struct stat status;
    if (fstat(file, &status) != 0) return strerror(errno);
    if (!S_ISREG(status.st_mode)) return "it is not a regular file";
    if (status.st_size == 0) return "it is empty";
    void *bytes = mmap(NULL, (size_t)status.st_size, PROT_READ, MAP_PRIVATE, file, 0);
    if (bytes == MAP_FAILED) return strerror(errno);
    *asset = (amc_asset){bytes, (size_t)status.st_size};
    return NULL;
}

const char *amc_asset_open(amc_asset *asset, const char *path) {
    *asset = (amc_asset){0};
    /* Without O_NONBLOCK, opening a named pipe would wait for a writer. */
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0) return strerror(errno);
    const char *problem = map(asset, file);
    close(file);
    return problem;
}

void amc_asset_close(amc_asset *asset) {
    if (asset->bytes) munmap(asset->bytes, asset->size);
    *asset = (amc_asset){0};
}

uint32_t amc_asset_number(const amc_asset *asset, size_t offset, size_t size, bool big_endian) {
    uint32_t number = 0;
    for (size_t i = 0; i < size; i++) {
        size_t at = offset + (big_endian ? i : size - 1 - i);
        number = number << 8 | (at < asset->size ? asset->bytes[at] : 0u);
    }
    return number;
}

bool amc_asset_has(const amc_asset *asset, size_t offset, const char *text) {
    size_t length = strlen(text);
    return offset + length <= asset->size && memcmp(asset->bytes + offset, text, length) == 0;
}
