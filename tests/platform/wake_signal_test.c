/* No raise of a wake signal is lost, whether it comes before, during or after a wait. */
#include "platform/clock.h"
#include "support/threads.h"

#include <amc/core.h>

/* A lost raise leaves its sleeper asleep until the deadline. This is a limit, not an expectation.
 */
static const amc_time PATIENCE = 20 * AMC_SECOND;

static amc_wake_signal question, answer;

/* Returns whether the signal was raised and ended the wait. */
static bool is_woken(amc_wake_signal *signal) {
    amc_time deadline = amc_clock_now() + PATIENCE;
    while (!amc_wake_signal_await(signal, deadline) && amc_clock_now() < deadline) continue;
    return amc_clock_now() < deadline;
}

static void raises_before_a_wait_end_that_wait_and_no_later_one(void **state) {
    (void)state;
    amc_wake_signal_raise(&question);
    amc_wake_signal_raise(&question);
    assert_true(is_woken(&question));
    assert_false(amc_wake_signal_take(&question));
    assert_false(amc_wake_signal_await(&question, amc_clock_now()));
}

static void a_raise_after_a_wait_has_timed_out_is_kept_for_the_next(void **state) {
    (void)state;
    amc_time deadline = amc_clock_now() + AMC_SECOND / 500;
    while (amc_clock_now() < deadline) assert_false(amc_wake_signal_await(&question, deadline));
    amc_wake_signal_raise(&question);
    assert_true(amc_wake_signal_take(&question));
    amc_wake_signal_raise(&question);
    assert_true(amc_wake_signal_await(&question, deadline));
}

static void answer_when_woken(void *unused) {
    (void)unused;
    while (!amc_wake_signal_await(&question, AMC_NEVER)) continue;
    amc_wake_signal_raise(&answer);
}

static void a_raise_wakes_a_thread_that_sleeps_with_no_deadline(void **state) {
    (void)state;
    static amc_thread sleeper;
    start_test_thread(&sleeper, answer_when_woken, NULL);
    amc_clock_sleep(AMC_SECOND / 50);
    amc_wake_signal_raise(&question);
    assert_true(is_woken(&answer));
    amc_thread_join(&sleeper);
}

enum { ROUNDS = 20000 };

/* Only the two signals order the uses of this count, so ThreadSanitizer checks that they do. */
static int turns;

/* Spins for up to 20 microseconds, mostly for far less, so that the other thread's raises land on
 * every step of going to sleep. */
static void dawdle(amc_rng *rng) {
    amc_time until = amc_clock_now() + (amc_rng_int(rng, 0, 20000) >> amc_rng_int(rng, 0, 10));
    while (amc_clock_now() < until) continue;
}

/* One wait in two is a series of waits that time out at once, so that raises also meet the end of a
 * wait. */
static bool await_turn(amc_wake_signal *signal, amc_rng *rng) {
    dawdle(rng);
    for (int polls = amc_rng_int(rng, -20, 20); polls > 0; polls--)
        if (amc_wake_signal_await(signal, amc_clock_now())) return true;
    return is_woken(signal);
}

static void answer_each_question(void *unused) {
    (void)unused;
    amc_rng rng = {2};
    for (int round = 0; round < ROUNDS && await_turn(&question, &rng); round++) {
        turns++;
        dawdle(&rng);
        amc_wake_signal_raise(&answer);
    }
}

static void two_threads_that_wake_each_other_in_turn_lose_no_raise(void **state) {
    (void)state;
    amc_thread other;
    start_test_thread(&other, answer_each_question, NULL);
    amc_rng rng = {1};
    for (int round = 0; round < ROUNDS && turns == 2 * round; round++) {
        turns++;
        amc_wake_signal_raise(&question);
        if (!await_turn(&answer, &rng)) break;
    }
    amc_thread_join(&other);
    assert_int_equal(turns, 2 * ROUNDS);
}

static int make_signals(void **state) {
    (void)state;
    return amc_wake_signal_init(&question) && amc_wake_signal_init(&answer) ? 0 : -1;
}

static int destroy_signals(void **state) {
    (void)state;
    amc_wake_signal_destroy(&question);
    amc_wake_signal_destroy(&answer);
    return 0;
}

#define signal_test(test) cmocka_unit_test_setup_teardown(test, make_signals, destroy_signals)

int main(void) {
    const struct CMUnitTest tests[] = {
        signal_test(raises_before_a_wait_end_that_wait_and_no_later_one),
        signal_test(a_raise_after_a_wait_has_timed_out_is_kept_for_the_next),
        signal_test(a_raise_wakes_a_thread_that_sleeps_with_no_deadline),
        signal_test(two_threads_that_wake_each_other_in_turn_lose_no_raise),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
