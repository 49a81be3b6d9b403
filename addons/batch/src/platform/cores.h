/* How many threads a process takes when it is given no number. */
#ifndef AMC_BATCH_CORES_H
#define AMC_BATCH_CORES_H

#include "platform/host.h"

/** This is one process among those that share a machine. */
typedef struct amc_core_claim {
    amc_core_set allowed;
    int share;
} amc_core_claim;

/** Sets every share. Each core counts for one process, and each process gets at least one. */
void amc_cores_divide(amc_core_claim *claims, int count);

/** Returns the share of this process when it has the machine to itself. */
int amc_cores_available(void);

#endif
