/* Scratch files, and files read or written whole. Paths are UTF-8, and a failure fails the test. */
#ifndef AMC_TESTS_FILES_H
#define AMC_TESTS_FILES_H

#include "platform/file_system.h"

#include <stdbool.h>
#include <stdint.h>

enum { PATH_CAPACITY = 4096 };

/* Returns a path in the scratch folder. The last eight stay valid. */
const char *scratch_path(const char *name);

/* Reads as much of a file as fits, and returns how many bytes that is. */
size_t load_bytes(const char *path, void *bytes, size_t capacity);
void save_bytes(const char *path, const void *bytes, size_t size);

/* Returns the start of a text file, which lasts until the next call. */
const char *load_text(const char *path);
void save_text(const char *path, const char *text);

/* Returns -1 if there is no such file. */
int64_t file_size(const char *path);
bool file_exists(const char *path);

void assert_same_file(const char *path, const char *other);

#endif
