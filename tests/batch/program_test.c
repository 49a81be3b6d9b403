/* A whole program on the add-on, with no launcher. probe/main.c has its scenarios. */
#include "support/check.h"
#include "support/program.h"

#include <string.h>

#define PROBE PROGRAM("batch-probe")

static program run, other;

static void assert_same_on_any_threads(const char *scenario, const char *part) {
    assert_int_equal(program_run(&run, PROBE, scenario, "1"), 0);
    assert_contains(run.out, part);
    for (const char *const *threads = (const char *[]){"2", "7", NULL}; *threads; threads++) {
        assert_int_equal(program_run(&other, PROBE, scenario, *threads), 0);
        assert_string_equal(other.out, run.out);
        assert_string_equal(other.err, run.err);
    }
}

static void the_threads_change_neither_results_nor_errors(void **state) {
    (void)state;
    assert_same_on_any_threads("mixed", "37 done, 3 failed");
}

static void the_threads_do_not_change_what_applications_do(void **state) {
    (void)state;
    assert_same_on_any_threads("worlds", "24 done, 0 failed");
}

static void jobs_go_to_the_thread_that_is_free(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, PROBE, "meeting", "3", scratch_path("tally")), 0);
    assert_string_equal(run.out, "30 done in 1 processes\n");
}

static void a_long_round_writes_lines_of_progress_unless_it_is_quiet(void **state) {
    (void)state;
    program_start(&other, PROBE, "quiet", "1");
    assert_int_equal(program_run(&run, PROBE, "progress", "1"), 0);
    assert_contains(run.err, " left\n");
    assert_contains(run.err, "\n230 of 230 jobs (100%), 0:00:");
    assert_null(strchr(run.err, '\r'));
    assert_int_equal(program_wait(&other), 0);
    assert_string_equal(other.err, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_threads_change_neither_results_nor_errors),
        cmocka_unit_test(the_threads_do_not_change_what_applications_do),
        cmocka_unit_test(jobs_go_to_the_thread_that_is_free),
        cmocka_unit_test(a_long_round_writes_lines_of_progress_unless_it_is_quiet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
