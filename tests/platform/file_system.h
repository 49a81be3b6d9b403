/* What tests need of files beyond ISO C. Paths are UTF-8, and a failure fails the test. */
#ifndef AMC_TESTS_PLATFORM_FILE_SYSTEM_H
#define AMC_TESTS_PLATFORM_FILE_SYSTEM_H

#include <stdio.h>

/* This is the path of the device that discards what is written to it. */
#ifdef _WIN32
#define NULL_DEVICE "NUL"
#else
#define NULL_DEVICE "/dev/null"
#endif

/* Returns a folder of this process's own, which is removed at exit. */
const char *scratch_folder(void);

/* Makes the scratch folder the working folder. */
void enter_scratch_folder(void);

/* Does as fopen, which on Windows cannot take UTF-8. It returns null if it fails. */
FILE *open_utf8(const char *path, const char *mode);

void make_folder(const char *path);
void make_hard_link(const char *target, const char *path);

/* Sends stdout or stderr to a file, and returns what restore_stream needs to undo that. */
int redirect_stream(FILE *stream, const char *path);
void restore_stream(FILE *stream, int saved);

#endif
