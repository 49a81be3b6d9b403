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

/* Between the first watch and the last unwatch, the signals are counted in place of ending the
 * process. One that the program handles or ignores is left alone. */
void amc_signals_watch(void);
void amc_signals_unwatch(void);
unsigned amc_signal_count(void);

#endif
