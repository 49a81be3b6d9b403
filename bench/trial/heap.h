#ifndef AMC_TRIAL_HEAP_H
#define AMC_TRIAL_HEAP_H

#include <stddef.h>

/* Bytes allocated and not freed, by any thread or library. Before glibc 2.33 it wraps at 4 GiB. */
size_t amc_heap_in_use(void);

#endif
