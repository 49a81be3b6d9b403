/* Runs programs as a user does, and keeps what they print. A failure to do so fails the test. */
#ifndef AMC_TESTS_PROGRAM_H
#define AMC_TESTS_PROGRAM_H

#include <stdio.h>
#include <sys/types.h>

/* The path of a built program: PROGRAM("creature"). */
#define PROGRAM(name) (AMC_BIN_DIR "/amc-" name)

typedef struct program {
    /* As in a shell: the exit status, or 128 plus the signal that ended it. */
    int status;
    /* The start of what it printed. */
    char out[16384], err[16384];

    pid_t pid;
    FILE *out_file, *err_file;
} program;

/* A command and its arguments; the command is looked up in PATH. program_run gives the status. */
#define program_start(run, ...) program_start_argv((run), (const char *[]){__VA_ARGS__, NULL})
#define program_run(run, ...) (program_start(run, __VA_ARGS__), program_wait(run))

void program_start_argv(program *run, const char *const *argv);
int program_wait(program *run);

/* Waits until the running program has printed `part` on stdout. */
void program_await_output(program *run, const char *part);

/* Runs part of a test in a forked child, and gives a status as program_wait does. That is 0 if the
 * function returns, and 128 plus SIGABRT if one of its assertions fails. */
int run_in_child(void (*function)(void));

/* A path in a folder of this process's own, which is removed at exit. The last eight stay valid. */
const char *scratch_path(const char *name);

#endif
