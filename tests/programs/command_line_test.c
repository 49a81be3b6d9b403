#include "support/check.h"
#include "support/program.h"

#include <amc/base.h>

#include <string.h>

static program run;

static void a_bad_option_exits_2_before_anything_runs(void **state) {
    (void)state;
    static const char *const bad[][2] = {{"--bogus"},         {"--hz", "0"}, {"--frames", "ten"},
                                         {"--clock", "wall"}, {"--seed"},    {"word"}};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) {
        assert_int_equal(program_run(&run, PROGRAM("hello"), bad[i][0], bad[i][1]), 2);
        assert_string_equal(run.out, "");
        assert_contains(run.err, bad[i][0]);
    }
}

static void help_lists_both_shared_and_own_options(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, PROGRAM("creature"), "--help"), 0);
    static const char *const names[] = {
        "amc-creature", "--headless", "--clock",   "--single-thread", "--hz",
        "--fps",        "--frames",   "--seconds", "--seed",          "--screenshot",
        "--report",     "--help",     "--version", "--hunger"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) assert_contains(run.out, names[i]);
    assert_string_equal(run.err, "");
}

static void version_is_one_line(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, PROGRAM("hello"), "--version"), 0);
    assert_contains(run.out, AMC_VERSION);
    assert_string_equal(strchr(run.out, '\n'), "\n");
}

static void a_report_that_cannot_be_written_is_refused_before_the_run(void **state) {
    (void)state;
    const char *paths[] = {scratch_path("missing/r.json"), scratch_path("")};
    for (int i = 0; i < 2; i++) {
        assert_in_range(program_run(&run, PROGRAM("hello"), "--report", paths[i]), 1, 2);
        assert_string_equal(run.out, "");
        assert_contains(run.err, paths[i]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_option_exits_2_before_anything_runs),
        cmocka_unit_test(help_lists_both_shared_and_own_options),
        cmocka_unit_test(version_is_one_line),
        cmocka_unit_test(a_report_that_cannot_be_written_is_refused_before_the_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
