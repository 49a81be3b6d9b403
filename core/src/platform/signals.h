/* Requests to stop, such as Ctrl-C, and crashes. Both are shared by every Application in the
 * process, so each is trapped for as long as it has users. A signal that the program handles or
 * ignores is left alone. Any thread may call these. */
#ifndef AMC_PLATFORM_SIGNALS_H
#define AMC_PLATFORM_SIGNALS_H

#include <stdbool.h>

/* Adds a user, or takes one away. While there are users, a request to stop is counted and does not
 * end the process, unless it comes a second or more after the first. */
void amc_trap_interrupts(bool use);

/* Returns how many requests to stop have been counted since the process began. */
unsigned amc_interrupt_count(void);

/* Returns what the latest request is called on this system, such as "SIGINT". */
const char *amc_interrupt_name(void);

/* Adds a user, or takes one away. While there are users, a thread that crashes calls `last_act`,
 * and then ends the process as it would have. All users must pass the same function. */
void amc_trap_crashes(bool use, void (*last_act)(void));

#endif
