/* The demos meet a full disk, and signals. */
#include "posix.h"

#include "programs/report.h"
#include "support/check.h"

static program run;

static void a_screenshot_that_cannot_be_written_fails_the_run(void **state) {
    (void)state;
    assert_int_equal(
        program_run(&run, PROGRAM("fly"), "--headless", "--frames=1", "--screenshot=/dev/full"), 1);
    assert_contains(run.err, "/dev/full");
}

static void a_csv_on_a_full_disk_fails_the_run(void **state) {
    (void)state;
    assert_int_equal(
        program_run(&run, PROGRAM("meadow"), "--headless", "--frames=1", "--csv", "/dev/full"), 1);
    assert_contains(run.err, "/dev/full");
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
                  "--report", report_path, AMC_TEST_HAS_RENDER ? "--screenshot" : NULL,
                  picture_path);
    program_await_output(&run, "\n");
    program_signal(&run, signal_number);

    assert_int_equal(program_wait(&run), 0);
    assert_true(read_report(report_path).frames > 0);
    assert_int_equal(file_exists(picture_path), AMC_TEST_HAS_RENDER);
}

static void sigint_and_sigterm_stop_cleanly_with_the_files_written(void **state) {
    (void)state;
    assert_stops_cleanly_on(SIGINT, "real");
    assert_stops_cleanly_on(SIGTERM, "lockstep");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_screenshot_that_cannot_be_written_fails_the_run),
        cmocka_unit_test(a_csv_on_a_full_disk_fails_the_run),
        cmocka_unit_test(a_full_disk_fails_the_run_but_not_its_cleanup),
        cmocka_unit_test(sigint_and_sigterm_stop_cleanly_with_the_files_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
