/* The command line and the standard streams. */
#ifndef BENCH_PLATFORM_TERMINAL_H
#define BENCH_PLATFORM_TERMINAL_H

#include <stdbool.h>
#include <stdio.h>

/* The system's usual shell takes what is between two of these as one word. */
#ifdef _WIN32
#define BENCH_SHELL_QUOTE "\""
#else
#define BENCH_SHELL_QUOTE "'"
#endif

/* Writes a word so that that shell reads it back as it is. */
void bench_write_shell_word(FILE *out, const char *word);

/* Takes the arguments of `main`, and returns them as UTF-8, in a list that ends in null and lasts
 * as long as the process. Only one thread may call it. */
char **bench_utf8_arguments(char **argv);

/* Returns whether stderr is a terminal, which it then makes obey ANSI escape codes. */
bool bench_stderr_is_terminal(void);

/* From now on, a closed pipe or a limit on file size fails a write and does not end the process. */
void bench_ignore_write_signals(void);

#endif
