#ifndef AMC_LOOP_WAKEUPS_H
#define AMC_LOOP_WAKEUPS_H

/* Asks the kernel to wake the calling thread on time. It needs no privilege, and takes no larger
 * share of the CPU. A kernel that cannot is left as it is. */
void amc_ask_for_prompt_wakeups(void);

#endif
