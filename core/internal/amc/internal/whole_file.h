/* Reading a whole file into memory, on any thread.
 *
 * The bytes are a copy and not a mapping. An editor may empty a file to save it while it is being
 * read, and touching a mapping past the new end would kill the process. */
#ifndef AMC_INTERNAL_WHOLE_FILE_H
#define AMC_INTERNAL_WHOLE_FILE_H

#include <amc/base.h>

AMC_BEGIN_DECLS

/* A zeroed one holds nothing. */
typedef struct amc_whole_file {
    uint8_t *bytes;
    size_t size;
} amc_whole_file;

/* Reads a regular file that has from 1 to `most` bytes. A larger one is refused unread. If this
 * fails, `file` holds nothing, and an error has been logged unless `function` is null. */
bool amc_whole_file_read(const char *function, const char *path, size_t most, amc_whole_file *file);

void amc_whole_file_free(amc_whole_file *file);

AMC_END_DECLS

#endif
