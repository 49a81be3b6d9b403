/* A run's files, which are its recording, trace, report and screenshot, do not go through stdio.
 *
 * - A file never takes the descriptor of a closed stdin, stdout or stderr.
 * - A closed pipe or the limit on file size gives an error, and no signal.
 * - A forked child cannot write to its parent's file, or move its parent's place in one.
 * - A regular file has an advisory lock, so that no other process's run overwrites it meanwhile.
 *
 * A file is either read or written, by one thread at a time. The first error stays in `error`, and
 * every later read or write then does nothing. A zeroed amc_file is closed. Paths are UTF-8 on
 * Windows. */
#ifndef AMC_INTERNAL_FILE_H
#define AMC_INTERNAL_FILE_H

#include <amc/base.h>

AMC_BEGIN_DECLS

/* These errors are not among errno's, which are positive. */
enum {
    AMC_FILE_IN_USE = -1,
    AMC_FILE_INHERITED = -2,
    AMC_FILE_NOT_REGULAR = -3,
    AMC_FILE_SHRANK = -4
};

typedef struct amc_file {
    bool is_open, is_written;
    /* This is the operating system's descriptor or handle. */
    intptr_t descriptor;
    /* This is the id of the process that opened it. */
    int64_t owner;
    /* This is zero, an errno or one of the errors above. */
    int error;
    /* The buffer holds `buffered` bytes. When reading, they start at `offset` in the file. */
    uint64_t offset;
    size_t buffered;
    unsigned char buffer[16384];
} amc_file;

const char *amc_file_error_text(int error);

/* Opens a file to write, and empties it. If that fails, the file is left as it was. */
bool amc_file_create(amc_file *file, const char *path);

/* A flush passes all that was written since the one before to a single system call, as long as that
 * fits the buffer or came in a single call. */
void amc_file_write(amc_file *file, const void *bytes, size_t size);
void amc_file_write_text(amc_file *file, const char *text);
bool amc_file_flush(amc_file *file);

/* Opens a regular file to read, and gives its size in bytes. */
bool amc_file_open(amc_file *file, const char *path, uint64_t *size);
bool amc_file_read(amc_file *file, uint64_t offset, void *bytes, size_t size);

/* Flushes and closes the file, if it is open. Returns false if it has had any error. */
bool amc_file_close(amc_file *file);

/* Returns whether this process is a forked child of the one that opened the file. */
bool amc_file_is_inherited(const amc_file *file);

AMC_END_DECLS

#endif
