/* Files as the operating system has them, with no buffer; <amc/internal/file.h> builds on these and
 * lists what they guarantee. Each function that returns an int gives zero, an errno, or one of that
 * header's errors. Paths are UTF-8 on Windows. */
#ifndef AMC_PLATFORM_FILES_H
#define AMC_PLATFORM_FILES_H

#include <amc/base.h>

/* Opens a file to write, locks it against every other run, and only then empties it. */
int amc_descriptor_create(const char *path, intptr_t *descriptor);

/* Opens a regular file to read, and gives its size in bytes. Other runs can then read it too, but
 * cannot create it anew. It may be one that another run is still writing. */
int amc_descriptor_open(const char *path, intptr_t *descriptor, uint64_t *size);

/* Writes all the bytes. */
int amc_descriptor_write(intptr_t descriptor, const void *bytes, size_t size);

/* Reads up to `capacity` bytes from an offset. `*count` is zero only at the end of the file. */
int amc_descriptor_read(intptr_t descriptor, uint64_t offset, void *bytes, size_t capacity,
                        size_t *count);

/* Returns once what has been written is on the disk. */
int amc_descriptor_sync(intptr_t descriptor);

/* A forked child shares its parent's lock, and passes `inherited` to leave that in place. */
int amc_descriptor_close(intptr_t descriptor, bool inherited);

typedef enum amc_path_type {
    AMC_PATH_FILE,
    AMC_PATH_FOLDER,
    /* This is a device such as /dev/null, NUL or a terminal, which stores nothing. */
    AMC_PATH_DEVICE,
    AMC_PATH_PIPE
} amc_path_type;

/* What a path leads to, after any links. Two paths lead to one file if both numbers are equal. */
typedef struct amc_path_target {
    amc_path_type type;
    uint64_t volume, number;
} amc_path_target;

int amc_path_inspect(const char *path, amc_path_target *target);

/* Checks that this process may write to an existing file, without opening a pipe or a device. */
int amc_path_check_writable(const char *path);

/* Returns whether any process's run has that regular file open now. */
bool amc_path_is_in_use(const char *path);

/* Makes an empty file, unless there is one. */
int amc_path_make_file(const char *path);

/* Removes the file that a path leads to. If the path is a link, the link stays. */
void amc_path_remove_target(const char *path);

/* Removes a file, or a link itself. */
int amc_path_remove(const char *path);

/* Renames a file within its folder, in one step, over any file that has the new name. */
int amc_path_replace(const char *from, const char *to);

/* Returns the last character of a path that separates two of its parts, or null. */
char *amc_path_last_separator(char *path);

/* Makes a folder for this user, unless there is one, and has its name outlast a power cut. */
int amc_folder_make(const char *path);

/* Has the latest changes to a folder's names outlast a power cut, where the file system can. The
 * changes have been made by then, so a failure is not reported. */
void amc_folder_sync(const char *path);

#endif
