/* Small files, whole and in memory. */
#ifndef AMC_TESTS_REPLAY_FILE_H
#define AMC_TESTS_REPLAY_FILE_H

#include <stddef.h>

typedef struct file {
    unsigned char bytes[65536];
    size_t size;
} file;

void file_load(file *into, const char *path);
void file_save(const char *path, const void *bytes, size_t size);
void assert_same_file(const char *path, const char *other);

#endif
