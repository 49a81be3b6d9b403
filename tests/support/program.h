/* Runs programs as a user does, and keeps what they print. A failure to do so fails the test. */
#ifndef AMC_TESTS_PROGRAM_H
#define AMC_TESTS_PROGRAM_H

#include "files.h"

#include "platform/child.h"

/* Gives the path of a built program, as in PROGRAM("creature"). */
#define PROGRAM(name) (AMC_BIN_DIR "/amc-" name AMC_EXE_SUFFIX)

typedef struct program {
    /* This is what child_wait returned. */
    int status;
    /* These hold the start of what the program printed. Lines end in "\n" on every system. */
    char out[16384], err[16384];

    child_process child;
    char out_path[PATH_CAPACITY], err_path[PATH_CAPACITY];
} program;

/* Each takes a command, which is looked up in PATH, and its arguments. program_run gives the
 * status. program_run_typing does too, and puts a text on the command's stdin. */
#define program_start(run, ...) program_start_argv((run), "", (const char *[]){__VA_ARGS__, NULL})
#define program_run(run, ...) (program_start(run, __VA_ARGS__), program_wait(run))
#define program_run_typing(run, input, ...) \
    (program_start_argv((run), (input), (const char *[]){__VA_ARGS__, NULL}), program_wait(run))

void program_start_argv(program *run, const char *input, const char *const *argv);
int program_wait(program *run);

/* Waits until the running program has printed `part` on stdout. */
void program_await_output(program *run, const char *part);

#endif
