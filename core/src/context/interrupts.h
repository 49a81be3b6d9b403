/* An interrupt watch is one Application's view of Ctrl-C and the system's other requests to
 * stop. */
#ifndef AMC_CONTEXT_INTERRUPTS_H
#define AMC_CONTEXT_INTERRUPTS_H

#include <stdbool.h>

/* While any watch is active, such requests are counted in place of ending the process. A zeroed
 * watch is not active, and never fires. */
typedef struct amc_interrupt_watch {
    bool active;
    unsigned count_before;
} amc_interrupt_watch;

void amc_interrupt_watch_begin(amc_interrupt_watch *watch);

/* Returns whether a request has come since the watch began. */
bool amc_interrupt_watch_fired(const amc_interrupt_watch *watch);

/* Logs a warning if a request has come, since the exit status does not show that. */
void amc_interrupt_watch_end(const amc_interrupt_watch *watch);

#endif
