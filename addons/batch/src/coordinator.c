#include "coordinator.h"

#include "platform/host.h"
#include "progress.h"

/* Progress is reported at this interval, in seconds. */
static const double report_interval = 0.1;

static bool take(void *round, amc_task *task) {
    return amc_round_take(round, task);
}

static bool finish(void *round, const amc_task *task) {
    amc_round_finish(round, task);
    return amc_round_is_over(round);
}

void amc_coordinate(amc_round *round, amc_pool *pool, const amc_batch_desc *desc) {
    amc_meter meter = {.desc = desc};
    double start = amc_host_seconds();
    amc_monitor_lock(pool->monitor);
    pool->source = (amc_task_source){take, finish, round};
    amc_monitor_wake_all(pool->monitor, AMC_WAITER_WORKERS);
    for (bool is_over = false; !is_over;) {
        if (!amc_round_is_over(round))
            amc_monitor_wait_for(pool->monitor, AMC_WAITER_OWNER, report_interval);
        is_over = amc_round_is_over(round);
        amc_batch_progress progress = {.count = round->desc.count,
                                       .finished = round->done + round->failed,
                                       .failed = round->failed,
                                       .threads = pool->threads,
                                       .ranks = 1,
                                       .seconds = amc_host_seconds() - start};
        amc_monitor_unlock(pool->monitor);
        amc_meter_show(&meter, progress, is_over);
        amc_monitor_lock(pool->monitor);
    }
    pool->source = (amc_task_source){0};
    amc_monitor_unlock(pool->monitor);
}
