/* The public calls that open, run and close the process's batch. */
#include "coordinator.h"
#include "platform/host.h"
#include "stop.h"

#include <amc/addon.h>

#include <stdatomic.h>

typedef enum batch_phase { CLOSED, IDLE, BUSY } batch_phase;

/* The thread that changes the phase to BUSY has `batch` to itself until it changes it again. */
static _Atomic batch_phase phase;
static struct {
    amc_batch_desc desc;
    amc_pool pool;
    amc_round last_round;
    int status;
} batch;

static bool claim(batch_phase from) {
    return atomic_compare_exchange_strong(&phase, &from, BUSY);
}

static int count_cores(void) {
    amc_core_set cores;
    amc_host_cores(&cores);
    int count = 0;
    for (int i = 0; i < AMC_MAX_CORES; i++) count += cores.has[i];
    return count ? count : 1;
}

static bool check(const amc_batch_desc *desc) {
    static const char caller[] = "amc_batch_open";
    if (!desc || !desc->job) return amc_addon_refuse(caller, "%s is null", desc ? "job" : "desc");
    return amc_addon_check_range(caller, "threads", desc->threads, 0, AMC_BATCH_MAX_THREADS);
}

bool amc_batch_open(const amc_batch_desc *desc) {
    if (!claim(CLOSED)) return amc_addon_refuse(__func__, "this process already has a batch open");
    amc_stop_watch_begin();
    bool is_open = check(desc) &&
                   amc_pool_open(&batch.pool, desc, desc->threads ? desc->threads : count_cores());
    if (is_open) batch.desc = *desc;
    if (!is_open) amc_pool_close(&batch.pool);
    batch.status = !is_open;
    phase = is_open ? IDLE : CLOSED;
    return is_open;
}

static amc_round_result result_of(const amc_round *round) {
    amc_stop_cause cause = amc_stop_watch_cause();
    return (amc_round_result){.jobs = round->results,
                              .count = round->desc.count,
                              .done = round->done,
                              .failed = round->failed,
                              .skipped = round->desc.count - round->done - round->failed,
                              .stopped = cause != AMC_STOP_NONE,
                              .interrupted = cause == AMC_STOP_INTERRUPTED};
}

bool amc_batch_run(const amc_round_desc *round, amc_round_result *result) {
    if (!result) return amc_addon_refuse(__func__, "result is null");
    *result = (amc_round_result){0};
    if (!claim(IDLE)) {
        return amc_addon_refuse(
            __func__, "%s", phase == CLOSED ? "no batch is open" : "a round is already running");
    }
    amc_round next;
    if (amc_round_init(&next, round)) {
        amc_coordinate(&next, &batch.pool, &batch.desc);
        amc_round_log_failures(&next);
        amc_round_free(&batch.last_round);
        batch.last_round = next;
        *result = result_of(&next);
    }
    phase = IDLE;
    return result->jobs && result->done == result->count;
}

int amc_batch_close(void) {
    if (!claim(IDLE) && !claim(CLOSED)) {
        amc_addon_refuse(__func__, "a round is running; call amc_batch_stop, and wait for its end");
        return 1;
    }
    amc_pool_close(&batch.pool);
    amc_round_free(&batch.last_round);
    int status = batch.status;
    batch.status = 0;
    phase = CLOSED;
    return status;
}
