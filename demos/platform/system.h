/* The little that the demos need of the operating system, beyond ISO C. */
#ifndef DEMOS_PLATFORM_SYSTEM_H
#define DEMOS_PLATFORM_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

/* Opens a file to write, as fopen does with "wb". The path is UTF-8, as amc's text options are. */
FILE *system_create_file(const char *path);

/* Does as system_create_file, but with "ab", so a file that exists loses nothing. */
FILE *system_append_to_file(const char *path);

/* Makes or replaces a file, and returns once it is on the disk. Whenever the process dies, the file
 * has all of its old bytes or all of the new ones. A failure sets errno. */
bool system_replace_file(const char *path, const void *bytes, size_t size);

/* Removes the file that a path leads to. */
void system_remove_file(const char *path);

bool system_file_exists(const char *path);

/* Returns whether two paths lead to one regular file that exists, by any spelling or link. */
bool system_is_same_file(const char *path, const char *other);

/* Returns whether there is a display on which a window could be shown. */
bool system_has_display(void);

/* Starts a thread that nobody waits for. Returns false if it could not. */
bool system_start_thread(void *(*run)(void *unused));

/* The process has one semaphore, which starts at zero. Any thread may call these. */
void system_semaphore_post(void);
void system_semaphore_wait(void);

/* Waits for one byte of stdin, and returns false at the end of the input. Unlike getchar, it holds
 * no lock that would keep the program from exiting meanwhile. */
bool system_read_byte(char *byte);

#endif
