/* A worker is a second process, which ends when its parent does. A program has at most one at a
 * time. It is either another program, or a copy of this one that shares a block of memory with it.
 *
 * Windows cannot fork, so there a copy runs `main` again with the same arguments. It must reach
 * bench_worker_start as its parent did, and must skip on the way whatever is to be done only once.
 */
#ifndef BENCH_PLATFORM_WORKER_H
#define BENCH_PLATFORM_WORKER_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* From now on Ctrl-C and other requests to stop only set a flag. That is `*flag`, or if this is
 * null one that bench_take_interrupt reads and clears. */
void bench_catch_interrupts(atomic_bool *flag);
bool bench_take_interrupt(void);

/* Returns the shared block, or null. In the parent it is new and zeroed, and `*is_new` is set. */
void *bench_share_memory(size_t size, bool *is_new);

/* Calls `work` in a copy, which then exits with status 0. It catches interrupts with
 * `*interrupted`, which must be in the shared block. Returns false on failure. */
bool bench_worker_start(void (*work)(const void *argument), const void *argument,
                        atomic_bool *interrupted);

/* Starts another program, through no shell and with nothing on its stdin. The command is UTF-8 on
 * Windows, and ends in null. Ctrl-C does not reach the program. Unless `output` is null, its stdout
 * and stderr go to that file, and a crash leaves no core. Returns zero, or an errno. */
int bench_worker_run(char *const *command, const char *output);

/* Sets a variable of the environment that workers get. The value is UTF-8 on Windows. */
bool bench_set_variable(const char *name, const char *value);

typedef struct bench_worker_end {
    /* This is the exit status, or -1 after a death. */
    int status;
    /* This names the signal or the exception that ended the worker. It is empty after an exit. */
    char death[64];
} bench_worker_end;

/* Waits for at most so many seconds. Returns true, and fills `end`, if the worker has ended. */
bool bench_worker_await(double seconds, bench_worker_end *end);

/* Ends the worker, and any process that it has started. */
void bench_worker_kill(void);

#endif
