/* The measuring programs meet symbolic links, closed pipes, limits, signals and a busy core. */
#include "posix.h"
#include "support/check.h"

#include <sys/stat.h>
#include <unistd.h>

static const char *const BENCH = PROGRAM("bench");
static const char *const PROFILE = PROGRAM("profile");
static program run;

#define QUICKLY "--headless", "--bodies", "8", "--clock", "lockstep", "--frames", "10"
#define profile(...) program_run(&run, PROFILE, QUICKLY, __VA_ARGS__)

/* Runs its arguments with stdout on a pipe whose reader has gone, given a path for the pipe. */
static const char *const INTO_CLOSED_PIPE =
    "mkfifo \"$0\" && exec 3<>\"$0\" 4>\"$0\" 3<&- && rm \"$0\" && exec \"$@\" >&4";

static void the_page_may_not_share_a_file_through_a_link_or_with_stdout(void **state) {
    (void)state;
    const char *page = scratch_path("page.html"), *alias = scratch_path("alias");
    assert_int_equal(symlink(page, alias), 0);
    const char *const options[] = {"--report", "--trace", "--screenshot", "--record"};
    for (size_t i = 0; i < sizeof options / sizeof *options; i++) {
        assert_int_equal(profile("--html", i % 2 ? page : alias, options[i], i % 2 ? alias : page),
                         1);
        assert_contains(run.err, "are the same file");
        assert_contains(run.err, options[i]);
        assert_int_equal(file_size(page), -1);
    }
    assert_int_equal(program_run(&run, "sh", "-c", "exec \"$@\" >\"$0\"", page, PROFILE, QUICKLY,
                                 "--html", page),
                     1);
    assert_contains(run.err, "--html and standard output are the same file");
}

static void a_closed_pipe_is_an_error_and_loses_no_file(void **state) {
    (void)state;
    const char *fifo = scratch_path("pipe"), *page = scratch_path("kept.html");
    assert_int_equal(
        program_run(&run, "sh", "-c", INTO_CLOSED_PIPE, fifo, PROFILE, QUICKLY, "--html", page), 1);
    assert_contains(run.err, "cannot write to standard output: Broken pipe");
    assert_true(file_size(page) > 1000);

    assert_int_equal(program_run(&run, "sh", "-c", INTO_CLOSED_PIPE, fifo, BENCH, "growth"), 1);
    assert_contains(run.err, "cannot write to standard output: Broken pipe");
}

static void a_limit_on_file_size_is_an_error(void **state) {
    (void)state;
    assert_int_equal(program_run(&run, "sh", "-c", "ulimit -f 1 && exec \"$@\" >/dev/null", "sh",
                                 PROFILE, QUICKLY, "--html", scratch_path("cut.html")),
                     1);
    assert_contains(run.err, "File too large");
}

/* The hogs share the one core that the run is held to, and a tick is longer than a time slice. */
static void a_tick_that_loses_its_core_is_reported_as_preempted(void **state) {
    (void)state;
    const char *on_one_core =
        "exec taskset -c \"$(taskset -cp $$ | sed 's/.*: //; s/[,-].*//')\" \"$@\"";
    assert_int_equal(program_run(&run, "sh", "-c", on_one_core, "sh", PROFILE, QUICKLY, "--frames",
                                 "4", "--warm-up", "0", "--tick-load-ms", "30", "--cpu-hogs", "3"),
                     0);
    assert_contains(run.out, "ms it was preempted: it lost its core.");
}

static void a_file_that_is_no_program_is_not_given_to_a_shell(void **state) {
    (void)state;
    const char *path = scratch_path("words");
    save_text(path, "echo run by a shell\n");
    assert_int_equal(chmod(path, 0700), 0);
    assert_int_equal(program_run(&run, PROFILE, "--", path), 2);
    assert_contains(run.err, "cannot run");
    assert_string_equal(run.out, "");
}

static void a_path_is_from_where_the_tool_was_started(void **state) {
    (void)state;
    const char *folder = scratch_path("."), *creature = PROGRAM("creature");
    assert_int_equal(mkdir(scratch_path("elsewhere"), 0700), 0);
    assert_int_equal(program_run(&run, "env", "-C", folder, PROFILE, "--headless", "--frames", "2",
                                 "--report", "here.json", "--", "env", "-C", "elsewhere", creature),
                     0);
    assert_true(file_exists(scratch_path("here.json")));
    assert_int_equal(rmdir(scratch_path("elsewhere")), 0);
}

/* The creature prints a line in each second of its life, and the wrapper shows that one works. */
static void a_signal_cuts_a_profile_short_and_leaves_no_file(void **state) {
    (void)state;
    const char *folder = scratch_path("temporary");
    assert_int_equal(mkdir(folder, 0700), 0);
    program_start(&run, "sh", "-c", "TMPDIR=\"$0\" exec \"$@\"", folder, PROFILE, "--headless",
                  "--seconds", "1000", "--", "env", PROGRAM("creature"), "--hunger-rate", "0");
    program_await_output(&run, "update ");
    program_signal(&run, SIGINT);
    assert_int_equal(program_wait(&run), 0);
    assert_contains(run.out, "A signal cut the run short.");
    assert_int_equal(rmdir(folder), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_page_may_not_share_a_file_through_a_link_or_with_stdout),
        cmocka_unit_test(a_closed_pipe_is_an_error_and_loses_no_file),
        cmocka_unit_test(a_limit_on_file_size_is_an_error),
        cmocka_unit_test(a_tick_that_loses_its_core_is_reported_as_preempted),
        cmocka_unit_test(a_file_that_is_no_program_is_not_given_to_a_shell),
        cmocka_unit_test(a_path_is_from_where_the_tool_was_started),
        cmocka_unit_test(a_signal_cuts_a_profile_short_and_leaves_no_file),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
