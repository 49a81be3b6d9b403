#include "report.h"

#include "support/check.h"
#include "support/program.h"

#include <amc/base.h>

#include <signal.h>
#include <string.h>
#include <unistd.h>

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

static void a_full_disk_fails_the_run_but_not_its_cleanup(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, PROGRAM("hello"), "--report", "/dev/full"), 1);
    assert_contains(run.out, "bye amc");
    assert_contains(run.err, "/dev/full");
}

static void assert_stops_cleanly_on(int signal_number, const char *clock) {
    const char *report_path = scratch_path("r.json"), *picture_path = scratch_path("last.png");
    remove(report_path);
    remove(picture_path);
    /* It would take years to starve. The first status line shows that it is running. */
    program_start(&run, PROGRAM("creature"), "--headless", "--hunger", "1e6", "--clock", clock,
                  "--report", report_path, "--screenshot", picture_path);
    program_await_output(&run, "\n");
    assert_int_equal(kill(run.pid, signal_number), 0);

    assert_int_equal(program_wait(&run), 0);
    assert_true(read_report(report_path).frames > 0);
    assert_int_equal(access(picture_path, R_OK), 0);
}

static void sigint_and_sigterm_stop_cleanly_with_the_files_written(void **state) {
    (void)state;
    assert_stops_cleanly_on(SIGINT, "real");
    assert_stops_cleanly_on(SIGTERM, "lockstep");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_option_exits_2_before_anything_runs),
        cmocka_unit_test(help_lists_both_shared_and_own_options),
        cmocka_unit_test(version_is_one_line),
        cmocka_unit_test(a_report_that_cannot_be_written_is_refused_before_the_run),
        cmocka_unit_test(a_full_disk_fails_the_run_but_not_its_cleanup),
        cmocka_unit_test(sigint_and_sigterm_stop_cleanly_with_the_files_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
