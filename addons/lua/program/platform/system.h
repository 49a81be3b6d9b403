/* What amc-lua needs of the operating system. */
#ifndef SCRIPT_PLATFORM_SYSTEM_H
#define SCRIPT_PLATFORM_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

bool script_is_folder(const char *path);

/* Returns false, with errno set, if the path leads nowhere or the result does not fit. */
bool script_absolute_path(const char *path, char *absolute, size_t size);

/* Gives a number that changes whenever a file is saved, and the seconds since it last was. Returns
 * false if there is no such file. */
bool script_file_version(const char *path, uint64_t *version, double *age);

/* Returns the seconds on a clock that never goes back. */
double script_now(void);

/* Calls a function from a signal handler, on whichever thread is running, each time the process has
 * used another few milliseconds of processor time. */
void script_start_timer(void (*on_signal)(void));

/* Lets the timer interrupt this thread, which may have been started with its signals blocked. */
void script_accept_timer(void);

#endif
