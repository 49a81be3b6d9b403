/* The threads of one process. Each takes a task from a source, runs it, hands it back, and sleeps
 * when there is none. The thread that feeds the source is the pool's owner. */
#ifndef AMC_BATCH_POOL_H
#define AMC_BATCH_POOL_H

#include "platform/threads.h"
#include "task.h"

/** The workers call both functions with the pool's monitor locked. */
typedef struct amc_task_source {
    /** Fills in a zeroed task, or returns false if none is waiting. */
    bool (*take)(void *context, amc_task *task);
    /** Takes over the task's bytes. Returns whether the owner should be woken. */
    bool (*finish)(void *context, const amc_task *task);
    void *context;
} amc_task_source;

typedef struct amc_pool {
    amc_job_function *function;
    void *user;
    amc_worker **workers;
    int threads;
    /** This guards the fields below it, and the source's own state. */
    amc_monitor *monitor;
    /** This is zeroed while there is no work. */
    amc_task_source source;
    bool is_closing;
} amc_pool;

/** Starts the threads, or logs why it cannot. The pool must not move, and must be closed even if
 *  this fails. */
bool amc_pool_open(amc_pool *pool, const amc_batch_desc *desc, int threads);

/** Gives the workers a source and wakes them, or with a zeroed one takes it away. No task of the
 * old source may still be running. */
void amc_pool_feed(amc_pool *pool, amc_task_source source);

/** Waits for the jobs that are running. A zeroed pool may be closed too. */
void amc_pool_close(amc_pool *pool);

#endif
