#include "round.h"

#include "stop.h"

#include <amc/addon.h>
#include <amc/random.h>

#include <inttypes.h>
#include <stdlib.h>

enum { LOGGED_FAILURES = 10 };

static const char caller[] = "amc_batch_run";

/* Returns what is wrong with some bytes, or null. */
static const char *fault_of(amc_bytes bytes) {
    if (bytes.size > AMC_BATCH_MAX_BYTES) return "may have at most 1 GiB";
    return bytes.size && !bytes.data ? "has a size, but its data is null" : NULL;
}

static bool check_inputs(const amc_round_desc *desc) {
    if (desc->varied_inputs && (desc->inputs || desc->input_size))
        return amc_addon_refuse(caller, "varied_inputs cannot be given with inputs or input_size");
    if (desc->inputs && !desc->input_size)
        return amc_addon_refuse(caller, "inputs needs input_size, the bytes in each input");
    if (desc->input_size && desc->count && !desc->inputs)
        return amc_addon_refuse(caller, "input_size is given, but inputs is null");
    if (desc->input_size > AMC_BATCH_MAX_BYTES)
        return amc_addon_refuse(caller, "input_size may be at most 1 GiB");
    for (size_t i = 0; desc->varied_inputs && i < desc->count; i++) {
        const char *fault = fault_of(desc->varied_inputs[i]);
        if (fault) return amc_addon_refuse(caller, "varied_inputs[%zu] %s", i, fault);
    }
    return true;
}

static bool check(const amc_round_desc *desc) {
    if (!desc) return amc_addon_refuse(caller, "round is null");
    if (desc->count > AMC_BATCH_MAX_JOBS) {
        return amc_addon_refuse(caller, "count may be at most %d, but is %zu", AMC_BATCH_MAX_JOBS,
                                desc->count);
    }
    if (desc->seeds && desc->seed)
        return amc_addon_refuse(caller, "seeds cannot be given with seed");
    const char *fault = fault_of(desc->shared);
    return fault ? amc_addon_refuse(caller, "shared %s", fault) : check_inputs(desc);
}

bool amc_round_init(amc_round *round, const amc_round_desc *desc) {
    if (!check(desc)) return false;
    /* The spare entry gives an empty round results that are not null. */
    amc_job_result *results = malloc((desc->count + 1) * sizeof *results);
    void **blocks = calloc(desc->count + 1, sizeof *blocks);
    if (!results || !blocks) {
        free(results);
        free(blocks);
        return amc_addon_refuse(caller, "count: there is no memory for %zu results", desc->count);
    }
    /* A stream repeats no number within 2^64 draws, so the seeds of a round all differ. */
    amc_rng stream = {desc->seed};
    for (size_t i = 0; i < desc->count; i++) {
        uint64_t seed = desc->seeds ? desc->seeds[i] : amc_rng_bits(&stream);
        results[i] = (amc_job_result){.state = AMC_JOB_SKIPPED, .seed = seed, .error = ""};
    }
    *round = (amc_round){.desc = *desc, .results = results, .blocks = blocks};
    return true;
}

void amc_round_free(amc_round *round) {
    for (size_t i = 0; i < round->taken; i++) free(round->blocks[i]);
    free(round->blocks);
    free(round->results);
    *round = (amc_round){0};
}

static amc_bytes input_of(const amc_round_desc *desc, size_t index) {
    if (desc->varied_inputs) return desc->varied_inputs[index];
    if (!desc->inputs) return (amc_bytes){0};
    return (amc_bytes){(const char *)desc->inputs + index * desc->input_size, desc->input_size};
}

static bool has_work(const amc_round *round) {
    return round->taken < round->desc.count && amc_stop_watch_cause() == AMC_STOP_NONE;
}

bool amc_round_take(amc_round *round, amc_task *task) {
    if (!has_work(round)) return false;
    size_t index = round->taken++;
    round->running++;
    task->job = (amc_job){.index = index,
                          .seed = round->results[index].seed,
                          .input = input_of(&round->desc, index),
                          .shared = round->desc.shared};
    return true;
}

void amc_round_finish(amc_round *round, const amc_task *task) {
    amc_job_result *result = &round->results[task->job.index];
    round->blocks[task->job.index] = task->bytes;
    round->running--;
    result->state = task->state;
    if (task->state == AMC_JOB_DONE) {
        round->done++;
        if (task->size) result->output = (amc_bytes){task->bytes, task->size};
    } else if (task->state == AMC_JOB_FAILED) {
        round->failed++;
        result->error = task->size ? (const char *)task->bytes : "out of memory";
    }
}

bool amc_round_is_over(const amc_round *round) {
    return round->running == 0 && !has_work(round);
}

void amc_round_log_failures(const amc_round *round) {
    size_t logged = 0;
    for (size_t i = 0; logged < round->failed && logged < LOGGED_FAILURES; i++) {
        const amc_job_result *result = &round->results[i];
        if (result->state != AMC_JOB_FAILED) continue;
        amc_addon_refuse(caller, "job %zu (seed %" PRIu64 ") failed: %s", i, result->seed,
                         result->error);
        logged++;
    }
    if (logged < round->failed)
        amc_addon_refuse(caller, "%zu jobs failed in all, of %zu", round->failed,
                         round->desc.count);
}
