/* Child processes, on which support/program.h builds. A failure fails the test. */
#ifndef AMC_TESTS_PLATFORM_CHILD_H
#define AMC_TESTS_PLATFORM_CHILD_H

#include <stdbool.h>
#include <stdint.h>

/* This is a process id on POSIX, and a process handle on Windows. */
typedef intptr_t child_process;

typedef struct child_desc {
    /* The list is UTF-8 and ends in null. Its first word is looked up in PATH. */
    const char *const *argv;
    /* The child reads this text from a pipe on stdin. It may have up to 4,096 bytes. */
    const char *input;
    /* The child's stdout and stderr go to these files. */
    const char *out_path, *err_path;
} child_desc;

/* The child is ended if this process ends first, so that a failed test leaves nothing running. */
child_process child_start(const child_desc *desc);

bool child_has_ended(child_process child);

/* Returns the exit status. As in a shell, a signal that ended the child gives 128 plus its number.
 */
int child_wait(child_process child);

#endif
