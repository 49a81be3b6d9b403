#include <amc/internal/whole_file.h>

#include "platform/files.h"

#include <amc/internal/error.h>
#include <amc/internal/file.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static bool refuse(const char *function, const char *path, const char *reason) {
    return function && amc_refuse(function, "cannot read %s: %s", path, reason);
}

static bool check_size(const char *function, const char *path, uint64_t size, size_t most) {
    if (size == 0) return refuse(function, path, "it is empty");
    if (size <= most) return true;
    char reason[96];
    snprintf(reason, sizeof reason, "it has %" PRIu64 " bytes; it may have at most %zu", size,
             most);
    return refuse(function, path, reason);
}

static bool copy(const char *function, const char *path, intptr_t descriptor, size_t size,
                 amc_whole_file *file) {
    file->bytes = malloc(size);
    if (!file->bytes) return function && amc_out_of_memory(function);
    while (file->size < size) {
        size_t count = 0;
        int error = amc_descriptor_read(descriptor, file->size, file->bytes + file->size,
                                        size - file->size, &count);
        if (!error && count == 0) error = AMC_FILE_SHRANK;
        if (error) return refuse(function, path, amc_file_error_text(error));
        file->size += count;
    }
    return true;
}

bool amc_whole_file_read(const char *function, const char *path, size_t most,
                         amc_whole_file *file) {
    *file = (amc_whole_file){0};
    intptr_t descriptor;
    uint64_t size;
    int error = amc_descriptor_open(path, &descriptor, &size);
    if (error) return refuse(function, path, amc_file_error_text(error));
    bool read = check_size(function, path, size, most) &&
                copy(function, path, descriptor, (size_t)size, file);
    amc_descriptor_close(descriptor, false);
    if (!read) amc_whole_file_free(file);
    return read;
}

void amc_whole_file_free(amc_whole_file *file) {
    free(file->bytes);
    *file = (amc_whole_file){0};
}
