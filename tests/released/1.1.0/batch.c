/* A program on amc::batch. */
#include "check.h"

#include <amc/batch.h>

static bool multiply(const amc_job *job) {
    int input = *(const int *)job->input.data;
    if (input < 0) return amc_job_fail(job, "job %zu is negative", job->index);
    int product = input * *(const int *)job->shared.data;
    return job->user && job->seed && amc_job_write(job, &product, sizeof product);
}

static void keep_progress(const amc_batch_progress *progress, void *user) {
    *(amc_batch_progress *)user = *progress;
}

int main(void) {
    amc_log_set_hook(hear, NULL);
    amc_batch_progress last = {0};
    amc_job_function *job = multiply;
    CHECK(amc_batch_open(&(amc_batch_desc){.job = job, .threads = 2, .progress = keep_progress,
        .user = &last, .quiet = false, .no_mpi = true, .no_signal_handlers = true}));

    const int inputs[] = {1, 2, -1}, factor = 7;
    amc_bytes shared = {.data = &factor, .size = sizeof factor};
    amc_round_result result;
    REFUSED(amc_batch_run(&(amc_round_desc){.count = 3, .inputs = inputs, .input_size = sizeof *inputs,
                                            .shared = shared, .seed = 1}, &result));
    CHECK(result.count == 3 && result.done == 2 && result.failed == 1 && !result.stopped);
    amc_job_result second = result.jobs[1];
    CHECK(second.state == AMC_JOB_DONE && *(const int *)second.output.data == 14);
    CHECK(result.jobs[2].state == AMC_JOB_FAILED);
    SAME(result.jobs[2].error, "job 2 is negative");
    CHECK(last.count == 3 && last.finished == 3 && last.failed == 1);
    CHECK(last.threads == 2 && last.ranks == 1 && last.seconds >= 0 && last.seconds_left >= 0);

    amc_round_desc round = {1, .varied_inputs = &shared, .shared = shared, .seeds = &(uint64_t){9}};
    CHECK(amc_batch_run(&round, &result) && result.jobs[0].seed == 9);
    CHECK(*(const int *)result.jobs[0].output.data == 49);
    amc_batch_stop();
    CHECK(!amc_batch_run(&round, &result) && result.stopped && !result.interrupted);
    amc_job_state state = result.jobs[0].state;
    CHECK(result.skipped == 1 && state == AMC_JOB_SKIPPED);
    CHECK(AMC_BATCH_MAX_BYTES >= 1 << 30 && AMC_BATCH_MAX_JOBS >= 100000000 && AMC_BATCH_MAX_THREADS >= 4096);
    CHECK(amc_batch_close() == 0);
    return summary();
}
