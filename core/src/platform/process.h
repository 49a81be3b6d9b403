/* The process: its identity, its memory and its standard streams. Any thread may call these. */
#ifndef AMC_PLATFORM_PROCESS_H
#define AMC_PLATFORM_PROCESS_H

#include <amc/base.h>

/* Returns an id that is never zero, and that differs in a forked child. */
int64_t amc_process_id(void);

/* Returns the executable's name, without its folder or ".exe". It lasts as long as the process. */
const char *amc_process_name(void);

/* Copies a variable of the environment, which is UTF-8 on Windows. Returns false if it is not set,
 * is empty or does not fit, or if the process has privileges that whoever started it lacks. */
bool amc_read_variable(const char *name, char *value, size_t size);

/* Gives the folder in which programs keep this user's data, which may not exist yet. Returns false
 * if the environment names none that fits. */
bool amc_find_data_folder(char *path, size_t size);

/* Does as amc_profile_memory. Before glibc 2.33 the count wraps at 4 GiB. */
size_t amc_allocated_bytes(void);

/* Prints a line of UTF-8, and a newline, on stderr. If that is a closed pipe or a file at its size
 * limit, the line is lost and the process goes on. */
void amc_print_on_stderr(const char *line);

/* Calls `function`, and throws away whatever it prints on stdout. */
void amc_call_silently(void (*function)(void));

#endif
