#include <amc/internal/whole_file.h>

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

static bool copy(const char *function, const char *path, amc_file *source, size_t size,
                 amc_whole_file *file) {
    *file = (amc_whole_file){malloc(size), size};
    if (!file->bytes) return function && amc_out_of_memory(function);
    return amc_file_read(source, 0, file->bytes, size) ||
           refuse(function, path, amc_file_error_text(source->error));
}

bool amc_whole_file_read(const char *function, const char *path, size_t most,
                         amc_whole_file *file) {
    *file = (amc_whole_file){0};
    amc_file source;
    uint64_t size;
    if (!amc_file_open(&source, path, &size))
        return refuse(function, path, amc_file_error_text(source.error));
    bool read =
        check_size(function, path, size, most) && copy(function, path, &source, (size_t)size, file);
    amc_file_close(&source);
    if (!read) amc_whole_file_free(file);
    return read;
}

void amc_whole_file_free(amc_whole_file *file) {
    free(file->bytes);
    *file = (amc_whole_file){0};
}
