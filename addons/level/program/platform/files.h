/* What amc-level asks the system about files, without reading them. */
#ifndef AMC_LEVEL_PROGRAM_PLATFORM_FILES_H
#define AMC_LEVEL_PROGRAM_PLATFORM_FILES_H

#include <stdbool.h>
#include <stdint.h>

/** Returns a number that changes when a file is written or replaced, and is 0 if there is none. */
uint64_t file_stamp(const char *path);

/** Returns whether two paths name one file that exists, however they are spelt or linked. */
bool is_same_file(const char *a, const char *b);

#endif
