#include "report.h"

#include "platform/this_process.h"
#include "support/check.h"
#include "support/program.h"

#include <string.h>

static program run;

static report checked_report(const char *path) {
    assert_int_equal(run.status, 0);
    assert_string_equal(run.err, "");
    report found = read_report(path);
    assert_int_equal(found.format, 1);
    assert_int_equal(found.frames, 213);
    assert_int_equal(found.ticks, 213);
    assert_int_equal(found.dropped_ticks, 0);
    assert_true(found.bodies > 0);
    remove(path);
    return found;
}

static void it_lives_213_frames_with_one_hash_however_it_is_threaded(void **state) {
    (void)state;
    const char *path = scratch_path("r.json");
    program_run(&run, PROGRAM("creature"), "--headless", "--report", path);
    report two_threads = checked_report(path);

    program_run(&run, PROGRAM("creature"), "--headless", "--report", path, "--single-thread");
    report one_thread = checked_report(path);
    assert_string_equal(one_thread.state_hash, two_threads.state_hash);

    use_one_processor(true);
    program_run(&run, PROGRAM("creature"), "--headless", "--report", path);
    use_one_processor(false);
    report one_core = checked_report(path);
    assert_string_equal(one_core.state_hash, two_threads.state_hash);

    program_run(&run, PROGRAM("creature"), "--headless", "--report", path, "--frames", "212");
    report cut_short = read_report(path);
    assert_string_not_equal(cut_short.state_hash, two_threads.state_hash);
}

static void stdout_has_only_its_own_lines(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, PROGRAM("creature"), "--headless"), 0);
    assert_null(strstr(run.out, "Chipmunk"));
    assert_contains(run.out, "213");
    for (char *line = strtok(run.out, "\n"); line; line = strtok(NULL, "\n"))
        assert_contains(line, "hunger");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_lives_213_frames_with_one_hash_however_it_is_threaded),
        cmocka_unit_test(stdout_has_only_its_own_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
