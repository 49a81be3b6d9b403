/* Progress, and stops that the program asks for. */
#include "platform/host.h"
#include "support/log_capture.h"
#include "support/threads.h"

#include <amc/batch.h>

#include <stdatomic.h>

enum { JOBS = 100, THREADS = 2, QUICK_JOBS = 25 };

static struct {
    _Atomic size_t started;
    _Atomic bool is_released;
    amc_batch_progress stalled, last;
} seen;

static void await_starts(size_t count) {
    while (seen.started < count) amc_host_sleep(0.001);
}

/* After the quick jobs, every thread is held in one until the test lets go. */
static bool stall(const amc_job *job) {
    seen.started++;
    while (job->index >= QUICK_JOBS && !seen.is_released) amc_host_sleep(0.001);
    return amc_job_write(job, &job->index, sizeof job->index);
}

/* `user` points to whether the hook stops the batch when it has seen the stall. */
static void watch(const amc_batch_progress *progress, void *user) {
    seen.last = *progress;
    if (seen.is_released || progress->finished < QUICK_JOBS) return;
    seen.stalled = *progress;
    await_starts(QUICK_JOBS + THREADS);
    if (*(bool *)user) amc_batch_stop();
    seen.is_released = true;
}

static void open_batch(amc_batch_desc desc) {
    seen.started = 0;
    seen.is_released = false;
    desc.job = stall;
    desc.threads = THREADS;
    desc.quiet = true;
    assert_true(amc_batch_open(&desc));
}

static void progress_gives_the_time_left_at_the_pace_so_far(void **state) {
    (void)state;
    open_batch((amc_batch_desc){.progress = watch, .user = &(bool){false}});
    assert_true(amc_batch_run(&(amc_round_desc){JOBS}, &(amc_round_result){0}));
    assert_true(seen.stalled.count == JOBS && seen.stalled.finished == QUICK_JOBS);
    assert_true(seen.stalled.threads == THREADS && seen.stalled.ranks == 1);
    assert_true(seen.stalled.seconds > 0);
    assert_near(seen.stalled.seconds_left, 3 * seen.stalled.seconds, 1e-9);
    assert_true(seen.last.finished == JOBS && seen.last.seconds_left == 0);
    assert_int_equal(amc_batch_close(), 0);
}

static void assert_stopped_at_the_stall(void) {
    amc_round_result result;
    assert_false(amc_batch_run(&(amc_round_desc){JOBS}, &result));
    assert_true(result.stopped && !result.interrupted);
    assert_int_equal(result.done, QUICK_JOBS + THREADS);
    assert_int_equal(result.skipped, JOBS - result.done);
    for (size_t i = 0; i < result.done; i++)
        assert_int_equal(*(const size_t *)result.jobs[i].output.data, i);
    for (size_t i = result.done; i < JOBS; i++)
        assert_int_equal(result.jobs[i].state, AMC_JOB_SKIPPED);

    assert_false(amc_batch_run(&(amc_round_desc){JOBS}, &result));
    assert_true(result.stopped && result.skipped == JOBS);
    assert_int_equal(seen.started, QUICK_JOBS + THREADS);
    assert_int_equal(amc_batch_close(), 0);
}

static void the_hook_can_stop_the_batch(void **state) {
    (void)state;
    open_batch((amc_batch_desc){.progress = watch, .user = &(bool){true}});
    assert_stopped_at_the_stall();
}

static void stop_at_the_stall(void *unused) {
    (void)unused;
    await_starts(QUICK_JOBS + THREADS);
    amc_batch_stop();
    seen.is_released = true;
}

static void another_thread_can_stop_the_batch(void **state) {
    (void)state;
    open_batch((amc_batch_desc){0});
    amc_thread thread;
    start_test_thread(&thread, stop_at_the_stall, NULL);
    assert_stopped_at_the_stall();
    amc_thread_join(&thread);
}

static void a_stop_does_not_reach_the_next_batch(void **state) {
    (void)state;
    amc_batch_stop();
    open_batch((amc_batch_desc){0});
    assert_true(amc_batch_run(&(amc_round_desc){QUICK_JOBS}, &(amc_round_result){0}));
    assert_int_equal(amc_batch_close(), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        logged_test(progress_gives_the_time_left_at_the_pace_so_far),
        logged_test(the_hook_can_stop_the_batch),
        logged_test(another_thread_can_stop_the_batch),
        logged_test(a_stop_does_not_reach_the_next_batch),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
