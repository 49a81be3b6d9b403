/* What a recording survives: a crash, a kill, and a second run that wants its file. */
#include "programs/report.h"
#include "support/check.h"
#include "support/program.h"

#include <windows.h>

/* The C library's abort ends a process with this status. */
enum { ABORTED = 3 };

#define FAST_REAL_CLOCK "--clock=real", "--hz=2000", "--fps=700"
#define probe(...) program_run(&run, PROGRAM("probe"), "--headless", __VA_ARGS__)

static program run;

static void assert_crash_replays(const char *crash, int status) {
    assert_int_equal(probe(FAST_REAL_CLOCK, "--record=crash.amcr", crash), status);
    assert_int_equal(probe("--replay=crash.amcr", crash), status);
    assert_int_equal(probe("--replay=crash.amcr", "--single-thread", crash), status);
}

/* The tick that crashed is in the file only if the crash handler has ended the recording. */
static void assert_mended_replay_reaches_tick_40(void) {
    assert_int_equal(probe("--replay=crash.amcr", "--report=mended.json"), 0);
    assert_contains(run.err, "did not crash");
    assert_int_equal(read_report("mended.json").ticks, 40);
}

static void a_fault_in_a_frame_happens_again(void **state) {
    (void)state;
    assert_crash_replays("--crash=frame", (int)EXCEPTION_ACCESS_VIOLATION);
}

static void a_fault_on_the_physics_thread_ends_the_recording_and_happens_again(void **state) {
    (void)state;
    assert_crash_replays("--crash=tick", (int)EXCEPTION_ACCESS_VIOLATION);
    assert_mended_replay_reaches_tick_40();
}

static void an_abort_on_the_physics_thread_ends_the_recording_and_happens_again(void **state) {
    (void)state;
    assert_crash_replays("--crash=abort", ABORTED);
    assert_mended_replay_reaches_tick_40();
}

static void a_file_in_use_is_refused_by_any_spelling_and_replays_after_a_kill(void **state) {
    (void)state;
    static program first;
    program_start(&first, PROGRAM("probe"), "--headless", "--clock=real", "--record=live.amcr");
    program_await_output(&first, "running");
    const char *const spellings[] = {"live.amcr", "LIVE.AMCR", ".\\live.amcr"};
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(probe("--frames=1", i % 2 ? "--record" : "--report", spellings[i]), 1);
        assert_contains(run.err, "another run is using it");
    }
    assert_true(TerminateProcess((HANDLE)first.child, 9));
    assert_int_equal(program_wait(&first), 9);

    assert_int_equal(probe("--replay=live.amcr"), 0);
    assert_contains(run.err, "was cut short");
    assert_contains(run.out, "running");
    assert_int_equal(probe("--frames=1", "--record=live.amcr"), 0);
}

static void two_outputs_whose_names_differ_only_in_case_are_refused(void **state) {
    (void)state;
    assert_int_equal(probe("--frames=1", "--record=new", "--report=NEW"), 1);
    assert_contains(run.err, "the same file");
    assert_false(file_exists("new"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fault_in_a_frame_happens_again),
        cmocka_unit_test(a_fault_on_the_physics_thread_ends_the_recording_and_happens_again),
        cmocka_unit_test(an_abort_on_the_physics_thread_ends_the_recording_and_happens_again),
        cmocka_unit_test(a_file_in_use_is_refused_by_any_spelling_and_replays_after_a_kill),
        cmocka_unit_test(two_outputs_whose_names_differ_only_in_case_are_refused),
    };
    /* The children inherit this, so that their crashes open no dialog. */
    SetErrorMode(SEM_NOGPFAULTERRORBOX);
    enter_scratch_folder();
    return cmocka_run_group_tests(tests, NULL, NULL);
}
