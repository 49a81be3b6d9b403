/* Names the job that crashes the process, where the system has signals for crashes. */
#ifndef AMC_BATCH_CRASHES_H
#define AMC_BATCH_CRASHES_H

#include <amc/batch.h>

/** Takes those signals of a crash that have no handler, or gives them back. */
void amc_crashes_trap(bool use);

/** Says which job the calling thread runs, or with null that it runs none. */
void amc_crashes_blame(const amc_job *job);

#endif
