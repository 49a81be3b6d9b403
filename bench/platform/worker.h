/* A worker is a second process that shares a block of memory with its parent, and ends when the
 * parent does. A program has at most one.
 *
 * Windows cannot fork, so there the worker runs `main` again with the same arguments. It must reach
 * bench_worker_start as its parent did, and must skip on the way whatever is to be done only once.
 */
#ifndef BENCH_PLATFORM_WORKER_H
#define BENCH_PLATFORM_WORKER_H

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

/* Returns the shared block, or null. In the parent it is new and zeroed, and `*is_new` is set. */
void *bench_share_memory(size_t size, bool *is_new);

/* Calls `work` in the worker, which then exits with status 0. From now on Ctrl-C and other requests
 * to stop only set `*interrupted`, which must be in the shared block. Returns false on failure. */
bool bench_worker_start(void (*work)(const void *argument), const void *argument,
                        atomic_bool *interrupted);

typedef struct bench_worker_end {
    bool succeeded;
    /* This names the signal or the exception that ended the worker. It is empty after an exit. */
    char death[64];
} bench_worker_end;

/* Waits for about a second. Returns true, and fills `end`, as soon as the worker has ended. */
bool bench_worker_await(bench_worker_end *end);

void bench_worker_kill(void);

#endif
