/* The public calls that open, run and close the process's batch. */
#include "coordinator.h"
#include "launcher.h"
#include "platform/cores.h"
#include "platform/crashes.h"
#include "server.h"
#include "stop.h"

#include <amc/addon.h>

#include <stdatomic.h>

typedef enum batch_phase { CLOSED, IDLE, BUSY } batch_phase;

/* The thread that changes the phase to BUSY has `batch` to itself until it changes it again. */
static _Atomic batch_phase phase;
static struct {
    amc_batch_desc desc;
    const amc_network *network;
    amc_pool pool;
    amc_coordinator coordinator;
    amc_round last_round;
    int status;
} batch;

static bool claim(batch_phase from) {
    return atomic_compare_exchange_strong(&phase, &from, BUSY);
}

static bool check(const amc_batch_desc *desc) {
    static const char caller[] = "amc_batch_open";
    if (!desc || !desc->job) return amc_addon_refuse(caller, "%s is null", desc ? "job" : "desc");
    return amc_addon_check_range(caller, "threads", desc->threads, 0, AMC_BATCH_MAX_THREADS);
}

static void tear_down(void) {
    amc_coordinator_free(&batch.coordinator);
    amc_pool_close(&batch.pool);
    amc_round_free(&batch.last_round);
    if (batch.network) batch.network->leave();
    batch.network = NULL;
    amc_stop_watch_end();
    if (!batch.desc.no_signal_handlers) amc_crashes_trap(false);
}

/* The other ranks would wait for ever for a program that forgot to close its batch. During a round
 * nothing can be done from here, and the launcher ends them when this process has gone. */
static void close_if_idle(void) {
    if (!claim(IDLE)) return;
    tear_down();
    phase = CLOSED;
}

/* Every rank learns how many threads each has started, so all fail if one does. Returns null then.
 */
static const int *agree_on_threads(bool is_ready) {
    const int *threads = batch.network->gather(is_ready ? batch.pool.threads : 0);
    for (int rank = 0; rank < batch.network->ranks; rank++) {
        if (threads[rank] > 0) continue;
        if (is_ready && batch.network->rank == 0)
            amc_addon_refuse("amc_batch_open", "rank %d could not start its threads", rank);
        return NULL;
    }
    return threads;
}

/* The ranks divide the cores together, so one takes part even if it has a number of its own. */
static bool open_pool(void) {
    int cores = batch.network ? batch.network->share_cores() : amc_cores_available();
    return amc_pool_open(&batch.pool, &batch.desc, batch.desc.threads ? batch.desc.threads : cores);
}

static bool lead(void) {
    bool is_ready = open_pool();
    const int *threads = batch.network ? agree_on_threads(is_ready) : NULL;
    if (!is_ready || (batch.network && !threads)) return false;
    return amc_coordinator_init(&batch.coordinator, &batch.pool, batch.network, threads);
}

static bool serve(void) {
    amc_server server = {0};
    bool is_ready =
        agree_on_threads(open_pool() && amc_server_init(&server, &batch.pool, batch.network));
    if (is_ready) amc_server_run(&server);
    amc_server_free(&server);
    return is_ready;
}

/* Returns whether this process goes on to run rounds, and sets the status if it does not. */
static bool set_up(void) {
    /* These come first, because Open MPI takes the signals of a crash if they are still free. */
    if (!batch.desc.no_signal_handlers) amc_crashes_trap(true);
    amc_stop_watch_begin(!batch.desc.no_signal_handlers);
    bool is_spare = false;
    if (!batch.desc.no_mpi) batch.network = amc_launcher_join(close_if_idle, &is_spare);
    bool is_leader = !is_spare && (!batch.network || batch.network->rank == 0);
    bool is_sound = is_spare || (is_leader ? lead() : serve());
    batch.status = is_sound ? 0 : 1;
    if (is_leader && is_sound) return true;
    tear_down();
    return false;
}

bool amc_batch_open(const amc_batch_desc *desc) {
    if (!claim(CLOSED)) return amc_addon_refuse(__func__, "this process already has a batch open");
    bool is_open = false;
    batch.status = 1;
    if (check(desc)) {
        batch.desc = *desc;
        is_open = set_up();
    }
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

static bool check_thread(void) {
    return !batch.network || batch.network->allows_this_thread() ||
           amc_addon_refuse("amc_batch_run", "only the thread that started MPI may run a round, "
                                             "unless it asked for MPI_THREAD_SERIALIZED");
}

bool amc_batch_run(const amc_round_desc *round, amc_round_result *result) {
    if (!result) return amc_addon_refuse(__func__, "result is null");
    *result = (amc_round_result){0};
    if (!claim(IDLE)) {
        return amc_addon_refuse(
            __func__, "%s", phase == CLOSED ? "no batch is open" : "a round is already running");
    }
    amc_round next;
    if (check_thread() && amc_round_init(&next, round)) {
        amc_coordinator_run(&batch.coordinator, &next, &batch.desc);
        amc_round_log_failures(&next);
        amc_round_free(&batch.last_round);
        batch.last_round = next;
        *result = result_of(&next);
    }
    phase = IDLE;
    return result->jobs && result->done == result->count;
}

int amc_batch_close(void) {
    close_if_idle();
    if (!claim(CLOSED)) {
        amc_addon_refuse(__func__, "a round is running; call amc_batch_stop, and wait for its end");
        return 1;
    }
    int status = batch.status;
    batch.status = 0;
    phase = CLOSED;
    return status;
}
