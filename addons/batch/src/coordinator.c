#include "coordinator.h"

#include "platform/host.h"
#include "progress.h"
#include "stop.h"

#include <amc/addon.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Progress is reported at this interval, in seconds. */
static const double report_interval = 0.1;

bool amc_coordinator_init(amc_coordinator *coordinator, amc_pool *pool, const amc_network *network,
                          const int *threads) {
    *coordinator = (amc_coordinator){.pool = pool, .network = network};
    if (!network) return true;
    for (int rank = 1; rank < network->ranks; rank++)
        coordinator->remote_threads += (size_t)threads[rank];
    coordinator->free_threads = calloc(coordinator->remote_threads + 1, sizeof(int));
    coordinator->has_shared = calloc((size_t)network->ranks, sizeof(bool));
    if (!coordinator->free_threads || !coordinator->has_shared)
        return amc_addon_refuse("amc_batch_open", "out of memory");
    for (int rank = network->ranks - 1; rank > 0; rank--)
        for (int i = 0; i < threads[rank]; i++)
            coordinator->free_threads[coordinator->free_count++] = rank;
    return true;
}

void amc_coordinator_free(amc_coordinator *coordinator) {
    const amc_network *network = coordinator->network;
    for (int rank = 1; network && rank < network->ranks; rank++)
        network->send(rank, (amc_message_header){.kind = AMC_MESSAGE_DISMISSAL}, NULL, NULL);
    free(coordinator->free_threads);
    free(coordinator->has_shared);
    *coordinator = (amc_coordinator){0};
}

static bool take(void *round, amc_task *task) {
    return amc_round_take(round, task);
}

static bool finish(void *round, const amc_task *task) {
    amc_round_finish(round, task);
    return amc_round_is_over(round);
}

static void send_bytes(const amc_network *network, int rank, amc_message_header header,
                       amc_bytes bytes) {
    header.size = (uint32_t)bytes.size;
    network->send(rank, header, bytes.data, NULL);
}

static bool hand_out_one(amc_coordinator *coordinator, amc_round *round) {
    if (coordinator->free_count == 0) return false;
    amc_task task = {0};
    amc_monitor_lock(coordinator->pool->monitor);
    bool has_job = amc_round_take(round, &task);
    amc_monitor_unlock(coordinator->pool->monitor);
    if (!has_job) return false;

    int rank = coordinator->free_threads[--coordinator->free_count];
    if (!coordinator->has_shared[rank]) {
        send_bytes(coordinator->network, rank, (amc_message_header){.kind = AMC_MESSAGE_SHARED},
                   task.job.shared);
        coordinator->has_shared[rank] = true;
    }
    amc_message_header header = {task.job.index, task.job.seed, .kind = AMC_MESSAGE_JOB};
    send_bytes(coordinator->network, rank, header, task.job.input);
    return true;
}

static bool awaits_results(const amc_coordinator *coordinator) {
    return coordinator->free_count < coordinator->remote_threads;
}

static bool collect_one(amc_coordinator *coordinator, amc_round *round) {
    amc_message message;
    if (!awaits_results(coordinator) || !coordinator->network->receive(&message)) return false;
    amc_stop_watch_raise((amc_stop_cause)message.header.stop_cause);
    amc_task task = {.job.index = (size_t)message.header.index,
                     .state = (amc_job_state)message.header.state,
                     .bytes = message.payload,
                     .size = message.header.size};
    amc_monitor_lock(coordinator->pool->monitor);
    amc_round_finish(round, &task);
    amc_monitor_unlock(coordinator->pool->monitor);
    coordinator->free_threads[coordinator->free_count++] = message.sender;
    return true;
}

/* Waits for so many seconds at most, and returns whether the round is over. */
static bool await_end(amc_pool *pool, const amc_round *round, double seconds) {
    amc_monitor_lock(pool->monitor);
    if (seconds > 0 && !amc_round_is_over(round))
        amc_monitor_wait_for(pool->monitor, AMC_WAITER_OWNER, seconds);
    bool is_over = amc_round_is_over(round);
    amc_monitor_unlock(pool->monitor);
    return is_over;
}

static amc_batch_progress progress_of(const amc_coordinator *coordinator, const amc_round *round,
                                      double seconds) {
    amc_monitor_lock(coordinator->pool->monitor);
    amc_batch_progress progress = {.count = round->desc.count,
                                   .finished = round->done + round->failed,
                                   .failed = round->failed,
                                   .threads = coordinator->pool->threads +
                                              (int)coordinator->remote_threads,
                                   .ranks = coordinator->network ? coordinator->network->ranks : 1,
                                   .seconds = seconds};
    amc_monitor_unlock(coordinator->pool->monitor);
    return progress;
}

/* Returns how long the thread may sleep, which is zero if it has just done something. */
static double serve_ranks(amc_coordinator *coordinator, amc_round *round, double quiet) {
    if (hand_out_one(coordinator, round) || collect_one(coordinator, round)) return 0;
    if (!awaits_results(coordinator)) return report_interval;
    (void)coordinator->network->is_sending();
    return amc_poll_interval(quiet);
}

void amc_coordinator_run(amc_coordinator *coordinator, amc_round *round,
                         const amc_batch_desc *desc) {
    const amc_network *network = coordinator->network;
    if (network) memset(coordinator->has_shared, 0, (size_t)network->ranks * sizeof(bool));
    amc_meter meter = {.desc = desc};
    double start = amc_host_seconds(), active_at = start, report_at = start + report_interval;
    amc_pool_feed(coordinator->pool, (amc_task_source){take, finish, round});
    for (bool is_over = false; !is_over;) {
        double now = amc_host_seconds();
        if (now >= report_at) {
            amc_meter_show(&meter, progress_of(coordinator, round, now - start), false);
            now = amc_host_seconds();
            report_at = now + report_interval;
        }
        double pause = network ? serve_ranks(coordinator, round, now - active_at) : report_interval;
        if (pause == 0) active_at = now;
        is_over = await_end(coordinator->pool, round, fmin(pause, report_at - now));
    }
    amc_pool_feed(coordinator->pool, (amc_task_source){0});
    /* The caller may free its inputs once the round has ended, so MPI must have let go of them. */
    if (network) network->flush();
    amc_meter_show(&meter, progress_of(coordinator, round, amc_host_seconds() - start), true);
}
