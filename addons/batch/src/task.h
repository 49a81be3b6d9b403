/* A task is one job on its way through a worker: what it is given, and what becomes of it. */
#ifndef AMC_BATCH_TASK_H
#define AMC_BATCH_TASK_H

#include <amc/batch.h>

typedef struct amc_task {
    amc_job job;
    amc_job_state state;
    /** This block from malloc holds the output, or else the reason for a failure with its
     *  terminator. It is null if there is no output, or no memory for the reason. */
    unsigned char *bytes;
    size_t size, capacity;
    /** On a rank other than 0, this block holds the input. */
    void *input_block;
} amc_task;

/** Runs the job on this thread, and leaves the task done or failed. */
void amc_task_run(amc_task *task, amc_job_function *function);

#endif
