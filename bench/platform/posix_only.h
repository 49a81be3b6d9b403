/* What amc-bench alone needs. Windows has none of it, and so has no amc-bench. */
#ifndef BENCH_PLATFORM_POSIX_ONLY_H
#define BENCH_PLATFORM_POSIX_ONLY_H

#include <stdbool.h>
#include <stddef.h>

typedef struct bench_option {
    /* A null name ends a list. */
    const char *name;
    bool has_value;
    int code;
} bench_option;

/* Passes each option's code and value to `take`, and -h as the code 'h'. It moves the other
 * arguments to the end of `argv`, and returns the index of the first. It returns -1 if `take`
 * returns false, or after it has printed that an option is wrong. */
int bench_read_options(int argc, char **argv, const bench_option *options,
                       bool (*take)(int code, const char *value));

/* Returns whether a name matches a shell pattern, in any case. */
bool bench_matches_pattern(const char *pattern, const char *name);

/* Calls `function` with its output on stdout thrown away, and sets `*printed` if there was any.
 * Returns false, with no call made, if stdout cannot be captured. */
bool bench_capture_stdout(void (*function)(void), bool *printed);

/* Returns the path of the program or the shared library that holds an address, or null. */
const char *bench_library_of(const void *address);

typedef enum bench_child_end {
    BENCH_CHILD_DONE,
    BENCH_CHILD_TIMED_OUT,
    BENCH_CHILD_FAILED
} bench_child_end;

/* Calls `work` in a forked child, with a limit on its CPU time, and copies the child's `size` bytes
 * of `data` back. The child's malloc keeps all the memory that is freed. */
bench_child_end bench_run_in_child(void (*work)(void *data), void *data, size_t size,
                                   unsigned cpu_seconds);

#endif
