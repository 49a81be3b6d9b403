/* This header has what the rest of core needs to know of the log. */
#ifndef AMC_BASE_LOG_H
#define AMC_BASE_LOG_H

#include <stdbool.h>

/* Returns whether the calling thread is in the log hook, and so in the middle of another call. */
bool amc_in_log_hook(void);

#endif
