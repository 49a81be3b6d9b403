/* Ctrl-C, SIGTERM and crashes, with no launcher. probe/main.c has the scenarios. */
#include "platform/host.h"
#include "platform/posix/posix.h"
#include "support/check.h"

#include <amc/batch.h>

#define PROBE PROGRAM("batch-probe")

static program run;

static void a_signal_keeps_what_is_finished_and_starts_no_more(void **state) {
    (void)state;
    for (const int *number = (int[]){SIGINT, SIGTERM, 0}; *number; number++) {
        program_start(&run, PROBE, "long", "2");
        program_await_output(&run, "started");
        program_signal(&run, *number);
        assert_int_equal(program_wait(&run), 0);
        assert_contains(run.out, "\nall kept, some skipped, stopped 1, interrupted 1\n"
                                 "none kept, some skipped, stopped 1, interrupted 1\n");
    }
}

static void a_signal_between_rounds_stops_the_next(void **state) {
    (void)state;
    program_start(&run, PROBE, "between", "1", scratch_path("go"));
    program_await_output(&run, "waiting");
    program_signal(&run, SIGINT);
    save_text(scratch_path("go"), ".");
    assert_int_equal(program_wait(&run), 0);
    assert_string_equal(run.out, "waiting\nnone kept, some skipped, stopped 1, interrupted 1\n");
}

static void one_signal_stops_both_the_batch_and_an_application(void **state) {
    (void)state;
    program_start(&run, PROBE, "application", "1");
    program_await_output(&run, "started");
    program_signal(&run, SIGINT);
    assert_int_equal(program_wait(&run), 0);
    assert_contains(run.out, "stopped 1, interrupted 1\nthe Application saw it: 1\n");
}

static void a_later_signal_ends_a_job_that_hangs(void **state) {
    (void)state;
    program_start(&run, PROBE, "hang", "1", scratch_path("never"));
    program_await_output(&run, "hanging");
    for (; !child_has_ended(run.child); amc_host_sleep(0.1)) program_signal(&run, SIGINT);
    assert_int_equal(program_wait(&run), 128 + SIGINT);
}

static bool succeed(const amc_job *job) {
    (void)job;
    return true;
}

static void own_handler(int number) {
    (void)number;
}

/* The C library can tell what a handler is only by replacing it. */
static bool handler_is(int number, void (*expected)(int)) {
    return signal(number, expected) == expected;
}

static void handlers_are_put_back_and_the_programs_own_are_left(void **state) {
    (void)state;
    static const int numbers[] = {SIGINT, SIGTERM, SIGABRT};
    void (*const handlers[])(int) = {SIG_DFL, own_handler, SIG_IGN};
    for (size_t i = 0; i < 3; i++) {
        for (size_t j = 0; j < 3; j++) signal(numbers[j], handlers[i]);
        assert_true(amc_batch_open(&(amc_batch_desc){succeed, 1}));
        for (size_t j = 0; j < 3 && handlers[i] != SIG_DFL; j++)
            assert_true(handler_is(numbers[j], handlers[i]));
        assert_int_equal(amc_batch_close(), 0);
        for (size_t j = 0; j < 3; j++) assert_true(handler_is(numbers[j], handlers[i]));
    }
    for (size_t j = 0; j < 3; j++) signal(numbers[j], SIG_DFL);
    assert_true(amc_batch_open(&(amc_batch_desc){succeed, 1, .no_signal_handlers = true}));
    for (size_t j = 0; j < 3; j++) assert_true(handler_is(numbers[j], SIG_DFL));
    assert_int_equal(amc_batch_close(), 0);
}

/* A sanitizer would take the signal first, and the add-on would leave it that handler. */
static void assert_crash_is_named(const char *scenario) {
    int status =
        program_run(&run, "env", "ASAN_OPTIONS=handle_segv=0", "TSAN_OPTIONS=handle_segv=0", "sh",
                    "-c", "ulimit -c 0; exec \"$@\"", "sh", PROBE, scenario, "2");
    assert_int_equal(status, 128 + SIGSEGV);
    assert_contains(run.err,
                    "amc_batch_run: job 2 (seed 18446744073709551615) crashed with signal");
}

static void a_crash_names_its_job(void **state) {
    (void)state;
    assert_crash_is_named("crash");
    assert_crash_is_named("overflow");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_signal_keeps_what_is_finished_and_starts_no_more),
        cmocka_unit_test(a_signal_between_rounds_stops_the_next),
        cmocka_unit_test(one_signal_stops_both_the_batch_and_an_application),
        cmocka_unit_test(a_later_signal_ends_a_job_that_hangs),
        cmocka_unit_test(handlers_are_put_back_and_the_programs_own_are_left),
        cmocka_unit_test(a_crash_names_its_job),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
