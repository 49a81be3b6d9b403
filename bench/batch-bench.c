/* amc-batch-bench [THREADS]: what amc::batch adds to a job. Run it alone, and under mpirun. */
#include "platform/clocks.h"

#include <amc/batch.h>
#include <amc/random.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { REPEATS = 5, INPUT_BYTES = 4096, ROUND_JOBS = 100, ROUND_DRAWS = 2000000 };

/* A job draws random numbers, which needs a core, or sleeps, which lets few cores stand for many.
 */
typedef struct orders {
    uint64_t draws;
    double sleep;
    /* Rank 0's own threads keep out of the way, or they would take every job that is this short. */
    bool is_for_other_ranks;
} orders;

typedef struct answer {
    uint64_t checksum;
    double seconds;
    bool is_remote;
} answer;

typedef struct range {
    double low, high;
} range;

static bool is_rank_0;
static amc_batch_progress layout;

static uint64_t draw(uint64_t seed, uint64_t draws) {
    amc_rng rng = {seed};
    uint64_t checksum = 0;
    for (uint64_t i = 0; i < draws; i++) checksum ^= amc_rng_bits(&rng);
    return checksum;
}

static bool obey(const amc_job *job) {
    const orders *given = job->shared.data;
    double start = amc_wall_seconds();
    double sleep = given->is_for_other_ranks && is_rank_0 ? 0.02 : given->sleep;
    if (sleep > 0) bench_sleep_until(start + sleep);
    answer made = {.checksum = draw(job->seed, given->draws), .is_remote = !is_rank_0};
    made.seconds = amc_wall_seconds() - start;
    return amc_job_write(job, &made, sizeof made);
}

static void note_layout(const amc_batch_progress *progress, void *user) {
    (void)user;
    layout = *progress;
}

static void widen(range *seen, double value) {
    *seen = (range){fmin(seen->low, value), fmax(seen->high, value)};
}

typedef struct measurement {
    double seconds, coordinator_cpu, process_cpu, job_seconds;
    size_t remote_jobs;
    uint64_t checksum;
} measurement;

static bool measure(size_t count, size_t input_size, orders given, measurement *found) {
    static const char input[INPUT_BYTES];
    amc_bytes *inputs = calloc(count, sizeof *inputs);
    if (!inputs) return false;
    for (size_t i = 0; i < count; i++) inputs[i] = (amc_bytes){input, input_size};
    amc_round_desc round = {count, .varied_inputs = inputs, .shared = {&given, sizeof given}};
    amc_round_result result;
    double start = amc_wall_seconds(), thread = amc_thread_cpu_seconds(),
           process = amc_process_cpu_seconds();
    bool has_run = amc_batch_run(&round, &result);
    *found = (measurement){amc_wall_seconds() - start, amc_thread_cpu_seconds() - thread,
                           amc_process_cpu_seconds() - process};
    free(inputs);
    for (size_t i = 0; has_run && i < count; i++) {
        const answer *made = result.jobs[i].output.data;
        found->job_seconds += made->seconds;
        found->remote_jobs += made->is_remote;
        found->checksum ^= made->checksum;
    }
    return has_run;
}

/* With ranks, one thread serves them all, so a job's length over this cost is the most workers that
 * it can feed. Without, the threads serve themselves, so all of the process's CPU time is counted.
 */
static bool print_cost(size_t input_size) {
    bool has_ranks = layout.ranks > 1;
    range cost = {HUGE_VAL, 0};
    for (int i = 0; i < REPEATS; i++) {
        size_t count = has_ranks ? 5000 : 200000;
        measurement found;
        if (!measure(count, input_size, (orders){.is_for_other_ranks = has_ranks}, &found))
            return false;
        widen(&cost, has_ranks ? found.coordinator_cpu / (double)found.remote_jobs
                               : found.process_cpu / (double)count);
    }
    printf("an empty job with %4zu bytes of input costs %s %.2f to %.2f us of CPU", input_size,
           has_ranks ? "the coordinator" : "the process", cost.low * 1e6, cost.high * 1e6);
    if (has_ranks) printf(": enough for %.0f workers on jobs of 10 ms", 0.01 / cost.high);
    putchar('\n');
    return true;
}

static bool print_use(double job_seconds) {
    range busy = {HUGE_VAL, 0}, load = busy;
    for (int i = 0; i < REPEATS; i++) {
        size_t count = (size_t)layout.threads * (size_t)(0.4 / job_seconds);
        measurement found;
        if (!measure(count, INPUT_BYTES, (orders){.sleep = job_seconds}, &found)) return false;
        widen(&busy, 100 * found.job_seconds / (found.seconds * layout.threads));
        widen(&load, 100 * found.coordinator_cpu / found.seconds);
    }
    printf("jobs that sleep %3.0f ms keep the workers %.1f to %.1f%% busy, and the coordinator "
           "%.1f to %.1f%%\n",
           job_seconds * 1e3, busy.low, busy.high, load.low, load.high);
    return true;
}

static bool print_speed_up(void) {
    range ratio = {HUGE_VAL, 0};
    double loop_seconds = 0;
    for (int i = 0; i < REPEATS; i++) {
        amc_rng seeds = {0};
        uint64_t checksum = 0;
        double start = amc_wall_seconds();
        for (int job = 0; job < ROUND_JOBS; job++)
            checksum ^= draw(amc_rng_bits(&seeds), ROUND_DRAWS);
        loop_seconds = amc_wall_seconds() - start;
        measurement found;
        if (!measure(ROUND_JOBS, 0, (orders){.draws = ROUND_DRAWS}, &found) ||
            found.checksum != checksum)
            return false;
        widen(&ratio, loop_seconds / found.seconds);
    }
    printf("a round of %d jobs of %.1f ms is %.2f to %.2f times as fast as a plain loop\n",
           ROUND_JOBS, loop_seconds * 1e3 / ROUND_JOBS, ratio.low, ratio.high);
    return true;
}

static bool print_all(void) {
    if (!amc_batch_run(&(amc_round_desc){0}, &(amc_round_result){0})) return false;
    printf("threads: %d, ranks: %d; each range is of %d rounds\n", layout.threads, layout.ranks,
           REPEATS);
    return print_cost(0) && print_cost(INPUT_BYTES) && print_use(0.001) && print_use(0.01) &&
           print_use(0.1) && print_speed_up();
}

int main(int argc, char **argv) {
    char *rest = NULL;
    long threads = argc > 1 ? strtol(argv[1], &rest, 10) : 0;
    if (argc > 2 || (rest && *rest) || threads < 0 || threads > AMC_BATCH_MAX_THREADS) {
        fputs("Usage: [mpirun -n RANKS] amc-batch-bench [THREADS]\n", stderr);
        return 2;
    }
    is_rank_0 = amc_batch_open(&(amc_batch_desc){obey, (int)threads, note_layout});
    bool has_failed = is_rank_0 && !print_all();
    if (has_failed)
        fputs("amc-batch-bench: a round did not finish, or gave a wrong result\n", stderr);
    return amc_batch_close() || has_failed;
}
