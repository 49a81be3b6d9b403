/* Small files, whole and in memory. */
#ifndef AMC_TESTS_REPLAY_FILE_H
#define AMC_TESTS_REPLAY_FILE_H

#include "support/files.h"

typedef struct file {
    unsigned char bytes[65536];
    size_t size;
} file;

void file_load(file *into, const char *path);

#endif
