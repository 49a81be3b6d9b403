#include "server.h"

#include "platform/host.h"
#include "stop.h"

#include <amc/addon.h>

#include <stdlib.h>

bool amc_server_init(amc_server *server, amc_pool *pool, const amc_network *network) {
    *server = (amc_server){.pool = pool,
                           .network = network,
                           .waiting = calloc((size_t)pool->threads, sizeof *server->waiting),
                           .finished = calloc((size_t)pool->threads, sizeof *server->finished)};
    return (server->waiting && server->finished) ||
           amc_addon_refuse("amc_batch_open", "out of memory");
}

void amc_server_free(amc_server *server) {
    free(server->waiting);
    free(server->finished);
    free(server->shared);
    *server = (amc_server){0};
}

static bool take(void *context, amc_task *task) {
    amc_server *server = context;
    if (server->waiting_count == 0) return false;
    *task = server->waiting[--server->waiting_count];
    return true;
}

static bool finish(void *context, const amc_task *task) {
    amc_server *server = context;
    server->finished[server->finished_count++] = *task;
    return true;
}

/* A result also tells rank 0 of a stop that only this rank knows of. */
static void answer(amc_server *server, const amc_task *task) {
    amc_message_header header = {.kind = AMC_MESSAGE_RESULT,
                                 .index = task->job.index,
                                 .size = (uint32_t)task->size,
                                 .state = task->state,
                                 .stop_cause = amc_stop_watch_cause()};
    server->network->send(0, header, task->bytes, task->bytes);
    free(task->input_block);
    server->held--;
}

static void accept_job(amc_server *server, const amc_message *message) {
    amc_task task = {.job = {.index = (size_t)message->header.index,
                             .seed = message->header.seed,
                             .input = {message->payload, message->header.size},
                             .shared = {server->shared, server->shared_size}},
                     .state = AMC_JOB_SKIPPED,
                     .input_block = message->payload};
    server->held++;
    if (amc_stop_watch_cause() != AMC_STOP_NONE) {
        answer(server, &task);
        return;
    }
    amc_monitor_lock(server->pool->monitor);
    server->waiting[server->waiting_count++] = task;
    amc_monitor_unlock(server->pool->monitor);
    amc_monitor_wake_one(server->pool->monitor, AMC_WAITER_WORKERS);
}

/* Nothing can come while every thread has a job, so the network is not asked then. */
static bool receive_one(amc_server *server) {
    amc_message message;
    if (server->held == server->pool->threads || !server->network->receive(&message)) return false;
    if (message.header.kind == AMC_MESSAGE_JOB) {
        accept_job(server, &message);
    } else if (message.header.kind == AMC_MESSAGE_SHARED) {
        /* The last round is over, so no job is reading its bytes. */
        free(server->shared);
        server->shared = message.payload;
        server->shared_size = message.header.size;
    } else {
        server->is_dismissed = true;
    }
    return true;
}

static bool answer_one(amc_server *server) {
    amc_monitor_lock(server->pool->monitor);
    bool has_result = server->finished_count > 0;
    amc_task task = has_result ? server->finished[--server->finished_count] : (amc_task){0};
    amc_monitor_unlock(server->pool->monitor);
    if (has_result) answer(server, &task);
    return has_result;
}

static void rest(amc_server *server, double quiet) {
    bool must_poll = server->network->is_sending() || server->held < server->pool->threads;
    amc_monitor *monitor = server->pool->monitor;
    amc_monitor_lock(monitor);
    if (server->finished_count == 0 && must_poll) {
        amc_monitor_wait_for(monitor, AMC_WAITER_OWNER, amc_poll_interval(quiet));
    } else if (server->finished_count == 0) {
        amc_monitor_wait(monitor, AMC_WAITER_OWNER);
    }
    amc_monitor_unlock(monitor);
}

void amc_server_run(amc_server *server) {
    amc_pool_feed(server->pool, (amc_task_source){take, finish, server});
    double active_at = amc_host_seconds();
    while (!server->is_dismissed) {
        if (answer_one(server) || receive_one(server)) {
            active_at = amc_host_seconds();
        } else {
            rest(server, amc_host_seconds() - active_at);
        }
    }
    amc_pool_feed(server->pool, (amc_task_source){0});
}
