/* Counts and fails allocations. Every test is linked with --wrap, which reaches the calls made by
 * amc and by the test itself, on any thread, and none made inside a shared library. */
#ifndef AMC_TESTS_ALLOCATIONS_H
#define AMC_TESTS_ALLOCATIONS_H

#include <stdbool.h>
#include <stdint.h>

/* Counts the calls that have asked for memory since the process began. */
int64_t allocations_made(void);

/* Returns the blocks allocated less the blocks freed. Only the change between two readings is
 * useful. */
int64_t allocations_live(void);

/* A restore makes and frees blocks behind that count's back. The first of these counts only the
 * blocks from malloc, which holds while no body sleeps: amc and Chipmunk free each other's copies
 * of a sleeper's points. The second counts the Applications that have used snapshots. */
int64_t allocations_live_in_system(void);
int64_t allocations_snapshot_stores(void);

/* Fails the nth allocation from now, counting from 1, and with `and_later` all that follow it.
 * Zero fails none. */
void allocations_fail_nth(int64_t nth, bool and_later);

/* Counts the allocations that have been failed since the last call to allocations_fail_nth. */
int64_t allocations_failed(void);

#endif
