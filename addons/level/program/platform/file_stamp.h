/* Tells cheaply whether a file has been saved. */
#ifndef AMC_LEVEL_PROGRAM_PLATFORM_FILE_STAMP_H
#define AMC_LEVEL_PROGRAM_PLATFORM_FILE_STAMP_H

#include <stdint.h>

/** Returns a number that changes when a file is written or replaced, and is 0 if there is none. */
uint64_t file_stamp(const char *path);

#endif
