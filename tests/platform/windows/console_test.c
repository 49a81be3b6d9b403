/* Ctrl-C stops a run cleanly. Wine 8 cannot send Ctrl-Break, so that has no test. */
#include "programs/report.h"
#include "support/check.h"
#include "support/program.h"

#include <windows.h>

static program run;

static BOOL WINAPI ignore_event(DWORD event) {
    (void)event;
    return TRUE;
}

/* An event goes to every process on a console, so this one and its children get their own. */
static int open_private_console(void **state) {
    (void)state;
    FreeConsole();
    /* A process may have inherited an order to ignore Ctrl-C, and would pass that on. */
    return AllocConsole() && SetConsoleCtrlHandler(NULL, FALSE) &&
                   SetConsoleCtrlHandler(ignore_event, TRUE)
               ? 0
               : -1;
}

static void assert_stops_cleanly_on(const char *clock) {
    const char *report_path = scratch_path("r.json"), *recording = scratch_path("run.amcr");
    remove(report_path);
    program_start(&run, PROGRAM("probe"), "--headless", "--clock", clock, "--report", report_path,
                  "--record", recording);
    program_await_output(&run, "running");
    assert_true(GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0));

    assert_int_equal(program_wait(&run), 0);
    assert_contains(run.out, "cleaned up");
    assert_contains(run.err, "by Ctrl-C");
    assert_true(read_report(report_path).frames > 0);
    assert_int_equal(program_run(&run, PROGRAM("probe"), "--headless", "--replay", recording), 0);
    assert_contains(run.err, "matched for");
    assert_null(strstr(run.err, "cut short"));
}

static void ctrl_c_stops_a_run_with_its_files_written(void **state) {
    (void)state;
    assert_stops_cleanly_on("real");
    assert_stops_cleanly_on("lockstep");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ctrl_c_stops_a_run_with_its_files_written),
    };
    return cmocka_run_group_tests(tests, open_private_console, NULL);
}
