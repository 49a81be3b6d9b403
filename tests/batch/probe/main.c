/* amc-batch-probe SCENARIO THREADS [FILE] runs one scenario on amc::batch, and prints what came of
 * it. Jobs that must know of each other, across processes too, each add a byte to FILE. */
#include "platform/host.h"
#include "platform/threads.h"

#include <amc/batch.h>
#include <amc/core.h>
#include <amc/physics.h>

#include <inttypes.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char *tally_path;
static bool is_leader;
static amc_batch_progress last_progress;

/* Windows appends in two steps, so the threads of a process take turns. */
static void add_to_tally(void) {
    static atomic_flag is_taken = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&is_taken)) amc_host_sleep(0.001);
    FILE *file = fopen(tally_path, "ab");
    if (file) {
        fputc('.', file);
        fclose(file);
    }
    atomic_flag_clear(&is_taken);
}

/* Gives up after half a minute, so a fault fails a test and does not hang it. */
static bool await_tally(long count) {
    for (double start = amc_host_seconds(); amc_host_seconds() < start + 30;
         amc_host_sleep(0.002)) {
        FILE *file = fopen(tally_path, "rb");
        if (!file) continue;
        long size = fseek(file, 0, SEEK_END) == 0 ? ftell(file) : 0;
        fclose(file);
        if (size >= count) return true;
    }
    return false;
}

static amc_round_result run(amc_round_desc round) {
    amc_round_result result;
    amc_batch_run(&round, &result);
    return result;
}

static uint64_t hash(uint64_t sum, amc_bytes bytes) {
    for (size_t i = 0; i < bytes.size; i++)
        sum = (sum ^ ((const unsigned char *)bytes.data)[i]) * 0x100000001B3u;
    return sum ^ bytes.size;
}

static void print_digest(amc_round_result result) {
    uint64_t sum = 1;
    for (size_t i = 0; i < result.count; i++) {
        const amc_job_result *job = &result.jobs[i];
        sum = hash(hash(sum + job->seed, job->output), (amc_bytes){job->error, strlen(job->error)});
    }
    printf("%zu done, %zu failed, %016" PRIx64 "\n", result.done, result.failed, sum);
}

/* The output depends on everything that a job is given, and is as large as the input. */
static bool scramble(const amc_job *job) {
    /* Without these pauses, one thread would finish the round before another had begun. */
    if (job->index % 4 == 0) amc_host_sleep(0.002);
    if (job->index % 16 == 5) return amc_job_fail(job, "%zu bytes are unlucky", job->input.size);
    if (job->index % 16 == 6) return true;
    uint64_t sum = hash(job->seed + job->index, job->shared);
    return amc_job_write(job, &sum, sizeof sum) &&
           amc_job_write(job, job->input.data, job->input.size);
}

static void run_mixed_rounds(void *unused) {
    (void)unused;
    enum { JOBS = 40, LARGE = 1 << 20, SHARED = 100000 };
    static unsigned char noise[LARGE + JOBS];
    amc_rng rng = {1};
    for (size_t i = 0; i < sizeof noise; i++) noise[i] = (unsigned char)amc_rng_bits(&rng);
    amc_bytes inputs[JOBS];
    for (size_t i = 0; i < JOBS; i++)
        inputs[i] = (amc_bytes){noise + i, i % 8 == 1 ? LARGE : i * i * 9};

    print_digest(run((amc_round_desc){JOBS, .varied_inputs = inputs, .shared = {noise, SHARED}}));
    print_digest(run((amc_round_desc){0}));
    print_digest(run((amc_round_desc){JOBS, noise, 3, .shared = {noise + 1, SHARED}, .seed = 2}));
    print_digest(run((amc_round_desc){.count = JOBS, .seed = 3}));
}

static void lead_mixed(void) {
    amc_worker *other = amc_worker_start(run_mixed_rounds, NULL);
    if (other) amc_worker_join(other);
}

static void add_balls(void *unused) {
    (void)unused;
    amc_physics_add(&(amc_physics_desc){.gravity = {0, -10}});
    amc_manager balls = amc_manager_add(NULL);
    for (int i = 0; i < 8; i++) {
        amc_controlee_desc place = {.position = {amc_random(0, 4), i * 0.5}};
        amc_body_add(amc_controlee_add(balls, &place), &(amc_body_desc){.shape = amc_circle(1)});
    }
}

static bool simulate(const amc_job *job) {
    amc_app_desc desc = {.initialize = add_balls, .settings = {.batch = true, .seed = job->seed}};
    bool has_run = amc_open(&desc) && amc_step(20);
    uint64_t state_hash = has_run ? amc_app_status().state_hash : 0;
    return amc_close() == 0 && has_run && amc_job_write(job, &state_hash, sizeof state_hash);
}

static void lead_worlds(void) {
    print_digest(run((amc_round_desc){.count = 24, .seed = 1}));
}

typedef struct sighting {
    int64_t process;
    clock_t cpu;
} sighting;

/* The input says how many jobs must have started before this one ends. */
static bool meet(const amc_job *job) {
    add_to_tally();
    return await_tally(*(const long *)job->input.data) &&
           amc_job_write(job, &(sighting){amc_host_process_id(), clock()}, sizeof(sighting));
}

static sighting sighting_of(amc_round_result result, size_t index) {
    return result.jobs[index].output.size ? *(const sighting *)result.jobs[index].output.data
                                          : (sighting){0};
}

/* Two of three workers are held to the end, so a share that was fixed beforehand would never run.
 */
static void lead_meeting(void) {
    long needs[30] = {30, 30, 3};
    amc_round_result result = run((amc_round_desc){30, needs, sizeof *needs});
    int64_t a = sighting_of(result, 0).process, b = sighting_of(result, 1).process,
            c = sighting_of(result, 2).process;
    printf("%zu done in %d processes\n", result.done, 1 + (b != a) + (c != a && c != b));
}

/* Counts the ranks that spend less than a quarter of half a second's rest on the CPU. */
static void lead_rest(void) {
    sighting before[3];
    amc_round_result result = run((amc_round_desc){3, (long[]){3, 3, 3}, sizeof(long)});
    for (size_t i = 0; i < 3; i++) before[i] = sighting_of(result, i);
    amc_host_sleep(0.5);
    result = run((amc_round_desc){3, (long[]){6, 6, 6}, sizeof(long)});
    int resting = 0;
    for (size_t i = 0; i < 9; i++) {
        sighting after = sighting_of(result, i / 3);
        resting += after.process == before[i % 3].process &&
                   after.cpu - before[i % 3].cpu < CLOCKS_PER_SEC / 8;
    }
    printf("%d ranks rested\n", resting);
}

static void lead_census(void) {
    run((amc_round_desc){0});
    printf("%d threads on %d ranks\n", last_progress.threads, last_progress.ranks);
}

static void say(const char *line) {
    puts(line);
    fflush(stdout);
}

static bool dawdle(const amc_job *job) {
    static atomic_flag has_spoken = ATOMIC_FLAG_INIT;
    if (!atomic_flag_test_and_set(&has_spoken)) {
        printf("%s %" PRId64 " started\n", is_leader ? "leader" : "server", amc_host_process_id());
        fflush(stdout);
    }
    amc_host_sleep(0.01);
    return amc_job_write(job, &job->index, sizeof job->index);
}

static bool stop_on_server(const amc_job *job) {
    if (!is_leader) amc_batch_stop();
    return dawdle(job);
}

static void print_stop(amc_round_result result) {
    size_t kept = 0;
    for (size_t i = 0; i < result.count; i++)
        kept += result.jobs[i].output.size && *(const size_t *)result.jobs[i].output.data == i;
    printf("%s kept, %s skipped, stopped %d, interrupted %d\n",
           kept != result.done ? "not all"
           : kept              ? "all"
                               : "none",
           result.skipped ? "some" : "none", result.stopped, result.interrupted);
    fflush(stdout);
}

static void lead_long_round(void) {
    print_stop(run((amc_round_desc){.count = 5000}));
    print_stop(run((amc_round_desc){.count = 5000}));
}

static void lead_timed_round(void) {
    run((amc_round_desc){.count = 230});
}

static void lead_between_rounds(void) {
    say("waiting");
    await_tally(1);
    print_stop(run((amc_round_desc){.count = 3}));
}

static void lead_with_application(void) {
    amc_open(&(amc_app_desc){.settings.headless = true});
    print_stop(run((amc_round_desc){.count = 5000}));
    while (amc_frame()) continue;
    printf("the Application saw it: %d\n", amc_app_status().interrupted);
    amc_close();
}

static bool hang(const amc_job *job) {
    (void)job;
    say("hanging");
    return await_tally(1);
}

static bool crash(const amc_job *job) {
    if (job->index == 2) raise(SIGSEGV);
    return true;
}

static size_t recurse(size_t depth) {
    volatile char frame[512] = {1};
    return depth == 0 ? 0 : recurse(depth - 1) + (size_t)frame[depth % sizeof frame];
}

static bool overflow(const amc_job *job) {
    return job->index != 2 || recurse(SIZE_MAX) > 0;
}

static bool crash_on_server(const amc_job *job) {
    if (!is_leader) raise(SIGSEGV);
    return dawdle(job);
}

static void lead_chosen_seeds(void) {
    run((amc_round_desc){3, .seeds = (uint64_t[]){7, 8, UINT64_MAX}});
}

static void lead_early_exit(void) {
    exit(0);
}

static void lead_reopening(void) {
    amc_batch_close();
    if (amc_batch_open(&(amc_batch_desc){scramble, .threads = 1}))
        print_digest(run((amc_round_desc){3}));
}

static void note_progress(const amc_batch_progress *progress, void *user) {
    (void)user;
    last_progress = *progress;
}

static const struct scenario {
    const char *name;
    void (*lead)(void);
    amc_batch_desc desc;
} scenarios[] = {
    {"mixed", lead_mixed, {scramble, .quiet = true}},
    {"worlds", lead_worlds, {simulate, .quiet = true}},
    {"meeting", lead_meeting, {meet, .quiet = true}},
    {"rest", lead_rest, {meet, .quiet = true}},
    {"census", lead_census, {scramble, .progress = note_progress}},
    {"census-no-mpi", lead_census, {scramble, .progress = note_progress, .no_mpi = true}},
    {"long", lead_long_round, {dawdle, .quiet = true}},
    {"stop-on-server", lead_long_round, {stop_on_server, .quiet = true}},
    {"crash-on-server", lead_long_round, {crash_on_server, .quiet = true}},
    {"progress", lead_timed_round, {dawdle}},
    {"quiet", lead_timed_round, {dawdle, .quiet = true}},
    {"between", lead_between_rounds, {dawdle}},
    {"application", lead_with_application, {dawdle, .quiet = true}},
    {"hang", lead_long_round, {hang, .quiet = true}},
    {"crash", lead_chosen_seeds, {crash}},
    {"overflow", lead_chosen_seeds, {overflow}},
    {"exit", lead_early_exit, {scramble}},
    {"reopen", lead_reopening, {scramble}},
};

int main(int argc, char **argv) {
    for (size_t i = 0; argc >= 3 && i < sizeof scenarios / sizeof *scenarios; i++) {
        if (strcmp(argv[1], scenarios[i].name) != 0) continue;
        tally_path = argv[3];
        amc_batch_desc desc = scenarios[i].desc;
        desc.threads = (int)strtol(argv[2], NULL, 10);
        is_leader = amc_batch_open(&desc);
        if (is_leader) scenarios[i].lead();
        return amc_batch_close();
    }
    fputs("usage: amc-batch-probe SCENARIO THREADS [FILE]\n", stderr);
    return 2;
}
