/* Files by their paths, which are UTF-8 on Windows. A call that fails leaves its cause in errno. */
#ifndef BENCH_PLATFORM_PATHS_H
#define BENCH_PLATFORM_PATHS_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

/* This many bytes hold the path of a temporary folder, or of a file in one. */
enum { BENCH_PATH_SIZE = 4096 };

/* Does as fopen. */
FILE *bench_open_file(const char *path, const char *mode);

/* Gives a path to the same file that does not depend on the working folder. */
bool bench_absolute_path(const char *path, char absolute[BENCH_PATH_SIZE]);

/* Two regular files are the same one if both numbers are equal. */
typedef struct bench_file_identity {
    bool exists, is_regular, is_pipe;
    uint64_t volume, number;
} bench_file_identity;

/* These follow links, and give a zeroed identity if there is no such file. */
bench_file_identity bench_identify_path(const char *path);
bench_file_identity bench_identify_stdout(void);

/* Removes the file or the empty folder that a path leads to. If the path is a link, that stays. */
void bench_remove_target(const char *path);

/* Makes a new folder where the system keeps temporary files, with a name that starts with `prefix`.
 * It puts the folder's path in the `size` bytes of `path`. */
bool bench_make_temporary_folder(const char *prefix, char *path, size_t size);

/* Gives the number of files that the process has open. Only its changes have a meaning. */
bool bench_count_open_files(size_t *count);

#endif
