#include "pool.h"

#include <amc/addon.h>

#include <stdlib.h>

static void work(void *argument) {
    amc_pool *pool = argument;
    amc_monitor_lock(pool->monitor);
    while (!pool->is_closing) {
        amc_task task = {0};
        if (!pool->source.take || !pool->source.take(pool->source.context, &task)) {
            amc_monitor_wait(pool->monitor, AMC_WAITER_WORKERS);
            continue;
        }
        amc_monitor_unlock(pool->monitor);
        task.job.user = pool->user;
        amc_task_run(&task, pool->function);
        amc_monitor_lock(pool->monitor);
        if (pool->source.finish(pool->source.context, &task))
            amc_monitor_wake_one(pool->monitor, AMC_WAITER_OWNER);
    }
    amc_monitor_unlock(pool->monitor);
}

bool amc_pool_open(amc_pool *pool, const amc_batch_desc *desc, int threads) {
    *pool = (amc_pool){.function = desc->job,
                       .user = desc->user,
                       .workers = calloc((size_t)threads, sizeof *pool->workers),
                       .monitor = amc_monitor_create()};
    if (!pool->workers || !pool->monitor)
        return amc_addon_refuse("amc_batch_open", "out of memory");
    for (; pool->threads < threads; pool->threads++) {
        pool->workers[pool->threads] = amc_worker_start(work, pool);
        if (!pool->workers[pool->threads]) {
            return amc_addon_refuse("amc_batch_open", "threads: the system allows only %d of %d",
                                    pool->threads, threads);
        }
    }
    return true;
}

void amc_pool_feed(amc_pool *pool, amc_task_source source) {
    amc_monitor_lock(pool->monitor);
    pool->source = source;
    amc_monitor_unlock(pool->monitor);
    if (source.take) amc_monitor_wake_all(pool->monitor, AMC_WAITER_WORKERS);
}

void amc_pool_close(amc_pool *pool) {
    if (pool->monitor) {
        amc_monitor_lock(pool->monitor);
        pool->is_closing = true;
        amc_monitor_wake_all(pool->monitor, AMC_WAITER_WORKERS);
        amc_monitor_unlock(pool->monitor);
        for (int i = 0; i < pool->threads; i++) amc_worker_join(pool->workers[i]);
        amc_monitor_destroy(pool->monitor);
    }
    free(pool->workers);
    *pool = (amc_pool){0};
}
