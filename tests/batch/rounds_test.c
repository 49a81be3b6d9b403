/* Rounds on this process's threads: order, inputs, seeds, failures and limits. */
#include "platform/cores.h"
#include "platform/host.h"
#include "platform/this_process.h"
#include "support/allocations.h"
#include "support/log_capture.h"

#include <amc/batch.h>
#include <amc/core.h>

#include <stdatomic.h>
#include <string.h>

static void open_batch(amc_job_function *job, int threads) {
    assert_true(amc_batch_open(&(amc_batch_desc){job, threads, .quiet = true}));
}

static int close_batch(void **state) {
    return amc_batch_close() | log_capture_stop(state);
}

#define batch_test(test) cmocka_unit_test_setup_teardown(test, log_capture_start, close_batch)

static bool echo(const amc_job *job) {
    return amc_job_write(job, job->input.data, job->input.size) &&
           amc_job_write(job, job->shared.data, job->shared.size);
}

static bool describe(const amc_job *job) {
    uint64_t facts[] = {job->index, job->seed, *(const uint32_t *)job->input.data};
    return amc_job_write(job, facts, sizeof facts);
}

static void results_are_in_order_on_any_number_of_threads(void **state) {
    (void)state;
    enum { JOBS = 5000 };
    static uint32_t inputs[JOBS];
    for (uint32_t i = 0; i < JOBS; i++) inputs[i] = i * i;
    for (const int *threads = (int[]){1, 2, 7, 0}; *threads; threads++) {
        open_batch(describe, *threads);
        amc_round_result result;
        assert_true(
            amc_batch_run(&(amc_round_desc){JOBS, inputs, sizeof *inputs, .seed = 9}, &result));
        assert_true(result.done == JOBS && !result.failed && !result.skipped && !result.stopped);
        amc_rng seeds = {9};
        for (size_t i = 0; i < JOBS; i++) {
            uint64_t expected[] = {i, amc_rng_bits(&seeds), i * i};
            assert_int_equal(result.jobs[i].state, AMC_JOB_DONE);
            assert_int_equal(result.jobs[i].seed, expected[1]);
            assert_int_equal(result.jobs[i].output.size, sizeof expected);
            assert_memory_equal(result.jobs[i].output.data, expected, sizeof expected);
        }
        assert_int_equal(amc_batch_close(), 0);
    }
}

/* This counts down, and a job may end only when it has come to the job's index. */
static _Atomic size_t turn;

static bool end_in_reverse(const amc_job *job) {
    while (turn != job->index) amc_host_sleep(0.001);
    turn--;
    return amc_job_write(job, &job->index, sizeof job->index);
}

static void results_are_in_order_though_the_last_job_ends_first(void **state) {
    (void)state;
    turn = 6;
    open_batch(end_in_reverse, 7);
    amc_round_result result;
    assert_true(amc_batch_run(&(amc_round_desc){7}, &result));
    for (size_t i = 0; i < 7; i++) assert_int_equal(*(const size_t *)result.jobs[i].output.data, i);
}

static void chosen_seeds_reach_their_jobs(void **state) {
    (void)state;
    open_batch(describe, 2);
    uint64_t seeds[] = {5, 5, UINT64_MAX};
    amc_round_result result;
    assert_true(amc_batch_run(&(amc_round_desc){3, (uint32_t[3]){0}, 4, .seeds = seeds}, &result));
    for (size_t i = 0; i < 3; i++)
        assert_int_equal(((const uint64_t *)result.jobs[i].output.data)[1], seeds[i]);
}

static void the_outputs_of_a_round_can_be_the_inputs_of_the_next(void **state) {
    (void)state;
    open_batch(echo, 2);
    static char large[8 << 20] = "large";
    amc_bytes inputs[] = {{"ab", 2}, {0}, {large, sizeof large}};
    amc_round_result result;
    for (int round = 0; round < 3; round++) {
        amc_round_desc desc = {3, .varied_inputs = inputs, .shared = {&"xyz"[round], 1}};
        assert_true(amc_batch_run(&desc, &result));
        for (size_t i = 0; i < 3; i++) inputs[i] = result.jobs[i].output;
    }
    assert_true(inputs[0].size == 5 && inputs[1].size == 3 && inputs[2].size == sizeof large + 3);
    assert_memory_equal(inputs[0].data, "abxyz", 5);
    assert_memory_equal(inputs[1].data, "xyz", 3);
    assert_int_equal(memcmp(inputs[2].data, large, sizeof large), 0);
}

static void a_round_may_be_empty_and_so_may_an_output(void **state) {
    (void)state;
    open_batch(echo, 2);
    amc_round_result result;
    assert_true(amc_batch_run(&(amc_round_desc){0}, &result));
    assert_true(result.jobs && result.count == 0);
    assert_true(amc_batch_run(&(amc_round_desc){1}, &result));
    assert_int_equal(result.jobs[0].output.size, 0);
    assert_string_equal(result.jobs[0].error, "");
}

static bool fail_in_many_ways(const amc_job *job) {
    amc_job_write(job, "kept", 4);
    switch (job->index) {
    case 1:
        amc_job_fail(job, "no %s", "luck");
        amc_job_fail(job, "a later reason");
        amc_job_write(job, "more", 4);
        return true;
    case 2:
        return false;
    case 3:
        return amc_job_write(job, NULL, 1);
    case 4:
        return amc_job_write(job, "", AMC_BATCH_MAX_BYTES - 3);
    case 5:
        return amc_job_fail(job, "%s", "100% wrong");
    default:
        return true;
    }
}

static void a_failed_job_is_named_and_the_others_are_kept(void **state) {
    (void)state;
    open_batch(fail_in_many_ways, 3);
    amc_round_result result;
    assert_false(amc_batch_run(&(amc_round_desc){7, .seeds = (uint64_t[7]){[5] = 42}}, &result));
    assert_true(result.done == 2 && result.failed == 5 && result.skipped == 0);
    const char *errors[] = {"",
                            "no luck",
                            "the job returned false",
                            "amc_job_write: data is null",
                            "amc_job_write: an output may have at most 1 GiB",
                            "100% wrong",
                            ""};
    for (size_t i = 0; i < 7; i++) {
        assert_string_equal(result.jobs[i].error, errors[i]);
        assert_int_equal(result.jobs[i].state, *errors[i] ? AMC_JOB_FAILED : AMC_JOB_DONE);
        assert_int_equal(result.jobs[i].output.size, *errors[i] ? 0 : 4);
    }
    assert_string_equal(log_last_error(), "amc_batch_run: job 5 (seed 42) failed: 100% wrong");
    assert_int_equal(log_take_errors(), 5);
}

static bool refuse(const amc_job *job) {
    return amc_job_fail(job, "no");
}

static void only_the_first_ten_failures_are_logged(void **state) {
    (void)state;
    open_batch(refuse, 2);
    amc_round_result result;
    assert_false(amc_batch_run(&(amc_round_desc){1000}, &result));
    assert_contains(log_last_error(), "1000 jobs failed in all");
    assert_int_equal(log_take_errors(), 11);
}

static void a_bad_batch_is_refused(void **state) {
    (void)state;
    amc_round_result result;
    assert_refused(amc_batch_run(&(amc_round_desc){1}, &result), "no batch is open");
    assert_refused(amc_batch_open(NULL), "desc is null");
    assert_refused(amc_batch_open(&(amc_batch_desc){0}), "job is null");
    assert_refused(amc_batch_open(&(amc_batch_desc){echo, -1}), "threads");
    assert_refused(amc_batch_open(&(amc_batch_desc){echo, AMC_BATCH_MAX_THREADS + 1}), "threads");
    assert_int_equal(amc_batch_close(), 1);
    assert_int_equal(amc_batch_close(), 0);
    assert_refused(amc_job_write(&(amc_job){0}, "", 1), "job must be");
    assert_refused(amc_job_fail(NULL, "why"), "job must be");

    open_batch(echo, 1);
    assert_refused(amc_batch_open(&(amc_batch_desc){echo}), "already has a batch");
    assert_true(amc_batch_run(&(amc_round_desc){1}, &result));
}

static void a_bad_round_is_refused_and_the_last_results_stay(void **state) {
    (void)state;
    open_batch(echo, 1);
    amc_round_result good, result;
    assert_true(amc_batch_run(&(amc_round_desc){1, "abc", 4}, &good));
    const amc_bytes varied[] = {{"a", 1}, {NULL, 1}};
    const struct {
        amc_round_desc round;
        const char *error;
    } cases[] = {
        {{AMC_BATCH_MAX_JOBS + 1}, "count may be at most"},
        {{1, .inputs = "a"}, "needs input_size"},
        {{1, .input_size = 1}, "inputs is null"},
        {{1, "a", AMC_BATCH_MAX_BYTES + 1}, "input_size may be at most"},
        {{1, "a", 1, varied}, "varied_inputs cannot"},
        {{2, .varied_inputs = varied}, "varied_inputs[1] has a size"},
        {{1, .shared = {"a", AMC_BATCH_MAX_BYTES + 1}}, "shared may have at most"},
        {{1, .seed = 1, .seeds = (uint64_t[]){1}}, "seeds cannot"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        result = good;
        assert_refused(amc_batch_run(&cases[i].round, &result), cases[i].error);
        assert_true(!result.jobs && result.count == 0);
    }
    assert_refused(amc_batch_run(NULL, &result), "round is null");
    assert_refused(amc_batch_run(&(amc_round_desc){1}, NULL), "result is null");
    assert_string_equal(good.jobs[0].output.data, "abc");
}

static bool reenter(const amc_job *job) {
    (void)job;
    return !amc_batch_run(&(amc_round_desc){1}, &(amc_round_result){0}) && amc_batch_close() == 1;
}

static void a_job_can_neither_run_a_round_nor_close_the_batch(void **state) {
    (void)state;
    open_batch(reenter, 1);
    assert_true(amc_batch_run(&(amc_round_desc){1}, &(amc_round_result){0}));
    assert_int_equal(log_take_errors(), 2);
}

static bool leave_open(const amc_job *job) {
    bool is_open = amc_open(&(amc_app_desc){.settings.batch = true});
    return is_open && (job->index == 0 || amc_close() == 0);
}

static void a_job_that_leaves_its_application_open_fails_alone(void **state) {
    (void)state;
    assert_true(amc_open(&(amc_app_desc){.settings.batch = true}));
    open_batch(leave_open, 1);
    amc_round_result result;
    assert_refused(amc_batch_run(&(amc_round_desc){3}, &result), "left its Application open");
    assert_true(result.jobs[0].state == AMC_JOB_FAILED && result.done == 2);
    assert_true(amc_step(1));
    assert_int_equal(amc_close(), 0);
}

static bool use_much_stack(const amc_job *job) {
    volatile char frame[6 << 20];
    for (size_t i = sizeof frame; i > 0; i -= 1024) frame[i - 1] = 1;
    return frame[1023 + job->index];
}

static void a_job_has_a_large_stack(void **state) {
    (void)state;
    open_batch(use_much_stack, 1);
    assert_true(amc_batch_run(&(amc_round_desc){1}, &(amc_round_result){0}));
}

static void note_threads(const amc_batch_progress *progress, void *threads) {
    *(int *)threads = progress->threads;
}

static void the_default_is_the_cores_that_the_process_may_use(void **state) {
    (void)state;
    int threads = 0;
    use_one_processor(true);
    bool is_open = amc_batch_open(&(amc_batch_desc){echo, .progress = note_threads, &threads});
    use_one_processor(false);
    assert_true(is_open && amc_batch_run(&(amc_round_desc){0}, &(amc_round_result){0}));
    assert_int_equal(threads, 1);
}

/* Each text gives the cores that one process may use, as digits. */
static void assert_shares(const char *const allowed[3], const int shares[3]) {
    static amc_core_claim claims[3];
    memset(claims, 0, sizeof claims);
    for (size_t i = 0; i < 3; i++)
        for (const char *core = allowed[i]; *core; core++)
            claims[i].allowed.has[*core - '0'] = true;
    amc_cores_divide(claims, 3);
    for (size_t i = 0; i < 3; i++) assert_int_equal(claims[i].share, shares[i]);
}

static void the_ranks_of_a_machine_divide_its_cores(void **state) {
    (void)state;
    assert_shares((const char *[]){"01234567", "01234567", "01234567"}, (int[]){3, 3, 2});
    assert_shares((const char *[]){"0123", "4567", "0123"}, (int[]){2, 4, 2});
    assert_shares((const char *[]){"01", "01", "01"}, (int[]){1, 1, 1});
}

static void a_lack_of_memory_is_reported_and_leaks_nothing(void **state) {
    (void)state;
    for (int64_t nth = 1, failures = 1; failures; nth++) {
        int64_t live = allocations_live();
        allocations_fail_nth(nth, true);
        amc_round_result result;
        bool is_done = amc_batch_open(&(amc_batch_desc){echo, 2, .quiet = true}) &&
                       amc_batch_run(&(amc_round_desc){3, "abc", 1}, &result);
        amc_batch_close();
        failures = allocations_failed();
        allocations_fail_nth(0, false);
        assert_int_equal(is_done, failures == 0);
        assert_int_equal(log_take_errors() > 0, failures > 0);
        assert_int_equal(allocations_live(), live);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        batch_test(results_are_in_order_on_any_number_of_threads),
        batch_test(results_are_in_order_though_the_last_job_ends_first),
        batch_test(chosen_seeds_reach_their_jobs),
        batch_test(the_outputs_of_a_round_can_be_the_inputs_of_the_next),
        batch_test(a_round_may_be_empty_and_so_may_an_output),
        batch_test(a_failed_job_is_named_and_the_others_are_kept),
        batch_test(only_the_first_ten_failures_are_logged),
        batch_test(a_bad_batch_is_refused),
        batch_test(a_bad_round_is_refused_and_the_last_results_stay),
        batch_test(a_job_can_neither_run_a_round_nor_close_the_batch),
        batch_test(a_job_that_leaves_its_application_open_fails_alone),
        batch_test(a_job_has_a_large_stack),
        batch_test(the_default_is_the_cores_that_the_process_may_use),
        batch_test(the_ranks_of_a_machine_divide_its_cores),
        batch_test(a_lack_of_memory_is_reported_and_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
