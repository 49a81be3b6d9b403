/* The little that the demos need of the operating system, beyond ISO C. */
#ifndef DEMOS_PLATFORM_SYSTEM_H
#define DEMOS_PLATFORM_SYSTEM_H

#include <stdbool.h>
#include <stdio.h>

/* Opens a file to write, as fopen does with "wb". The path is UTF-8, as amc's text options are. */
FILE *system_create_file(const char *path);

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
