/* SIGINT and SIGTERM, shared by every Application in the process. */
#ifndef AMC_APP_SIGNALS_H
#define AMC_APP_SIGNALS_H

#include <stdbool.h>
#include <stddef.h>

/* A handler that is set while it has users, for those of its signals that had no other. */
typedef struct amc_signal_trap {
    void (*handler)(int number);
    /* Ends in zero. */
    int signals[8];
    size_t users;
} amc_signal_trap;

/* Adds a user, or takes one away. Any thread. */
void amc_signal_trap_use(amc_signal_trap *trap, bool use);

/* One Application's view of the signals. While any watch is active, they are counted in place of
 * ending the process. One that the program handles or ignores is left alone. A zeroed watch is not
 * active, and never fires. */
typedef struct amc_signal_watch {
    bool active;
    unsigned received_before;
} amc_signal_watch;

void amc_signal_watch_begin(amc_signal_watch *watch);

/* Whether a signal has come since the watch began. */
bool amc_signal_watch_fired(const amc_signal_watch *watch);

/* Logs a warning if one has, since the exit status does not show it. */
void amc_signal_watch_end(const amc_signal_watch *watch);

#endif
