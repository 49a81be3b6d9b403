/* Whether this process's batch has been stopped, by a call or by a signal. */
#ifndef AMC_BATCH_STOP_H
#define AMC_BATCH_STOP_H

#include <stdbool.h>

/** Each cause outranks those before it. */
typedef enum amc_stop_cause { AMC_STOP_NONE, AMC_STOP_CALLED, AMC_STOP_INTERRUPTED } amc_stop_cause;

/** Forgets earlier stops, and traps SIGINT and SIGTERM until the end if `traps_signals` is set. */
void amc_stop_watch_begin(bool traps_signals);
void amc_stop_watch_end(void);

/** Any thread may call these two. */
void amc_stop_watch_raise(amc_stop_cause cause);
amc_stop_cause amc_stop_watch_cause(void);

#endif
