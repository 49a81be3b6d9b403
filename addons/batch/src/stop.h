/* Whether this process's batch has been stopped, by a call or by a signal. Any thread may ask. */
#ifndef AMC_BATCH_STOP_H
#define AMC_BATCH_STOP_H

/** Each cause outranks those before it. */
typedef enum amc_stop_cause { AMC_STOP_NONE, AMC_STOP_CALLED, AMC_STOP_INTERRUPTED } amc_stop_cause;

/** Forgets earlier stops. */
void amc_stop_watch_begin(void);

amc_stop_cause amc_stop_watch_cause(void);

#endif
