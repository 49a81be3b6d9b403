/* The parts of platform/signals.h that are the same on every system. Only platform/ uses them. */
#ifndef AMC_PLATFORM_TRAPS_H
#define AMC_PLATFORM_TRAPS_H

#include <stdbool.h>
#include <stddef.h>

typedef void amc_signal_handler(int number);

/* A trap is a handler that is set while it has users, for those of its signals that had none. */
typedef struct amc_trap {
    amc_signal_handler *handler;
    /* This list ends in zero. */
    int signals[8];
    /* If this is set, it is called after the first user comes and after the last one goes. */
    void (*on_change)(bool is_set);
    size_t users;
} amc_trap;

/* Adds a user, or takes one away. Any thread may call it. */
void amc_trap_use(amc_trap *trap, bool use);

/* Changes a signal's handler to `to` only if it is `from`, and returns whether it did. Each system
 * defines this. */
bool amc_replace_handler(int number, amc_signal_handler *from, amc_signal_handler *to);

/* Counts a request to stop, under a name that lasts for good. If the request is a repeat, it
 * returns false instead, and the caller must end the process. A signal handler may call it. */
bool amc_count_interrupt(const char *name);

/* Makes the next request count as the first. */
void amc_forget_first_interrupt(void);

#endif
