/* A round on rank 0: which job is next, and the results so far. Jobs are taken in order, by this
 * process's threads and for the other ranks alike, and each result goes to its job's place. While
 * the round runs, the pool's monitor guards it. */
#ifndef AMC_BATCH_ROUND_H
#define AMC_BATCH_ROUND_H

#include "task.h"

typedef struct amc_round {
    amc_round_desc desc;
    amc_job_result *results;
    /** These are the blocks that the results point into, one for each job. */
    void **blocks;
    /** So many jobs have been taken, and so many of those have not come back. */
    size_t taken, running;
    size_t done, failed;
} amc_round;

/** Checks the description, and sets every result to skipped. It logs why if it fails. */
bool amc_round_init(amc_round *round, const amc_round_desc *desc);

/** A zeroed round may be freed too. */
void amc_round_free(amc_round *round);

/** Fills in a zeroed task with the next job. Returns false if none is left, or after a stop. */
bool amc_round_take(amc_round *round, amc_task *task);

/** Keeps the result of a task that was taken, and takes over its bytes. */
void amc_round_finish(amc_round *round, const amc_task *task);

/** Returns whether no job is running, and none will start. */
bool amc_round_is_over(const amc_round *round);

/** Logs the first failed jobs, in order, and how many more there are. */
void amc_round_log_failures(const amc_round *round);

#endif
