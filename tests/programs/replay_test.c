/* --record and --replay, as a user gives them to the demos. */
#include "report.h"

#include "support/check.h"
#include "support/program.h"

#define RECORDING scratch_path("run.amcr")

static void assert_replays(const char *demo, const char *option) {
    program run;
    assert_int_equal(program_run(&run, demo, option, "--headless", "--clock=real", "--hz=500",
                                 "--fps=300", "--frames=30", "--stall-ms=3", "--seed=4", "--record",
                                 RECORDING, "--report", scratch_path("live.json")),
                     0);
    report live = read_report(scratch_path("live.json"));

    static const char *const ways[] = {"--stall-ms=0.1", "--single-thread"};
    for (size_t i = 0; i < 2; i++) {
        assert_int_equal(program_run(&run, demo, "--headless", ways[i], "--replay", RECORDING,
                                     "--report", scratch_path("again.json")),
                         0);
        assert_contains(run.err, "matched for 30 of its 30 frames");
        report again = read_report(scratch_path("again.json"));
        assert_int_equal(again.ticks, live.ticks);
        assert_int_equal(again.bodies, live.bodies);
        assert_string_equal(again.state_hash, live.state_hash);
    }
}

static void the_meadow_replays(void **state) {
    (void)state;
    assert_replays(PROGRAM("meadow"), "--precise");
}

static void the_playground_replays_the_scene_that_was_chosen(void **state) {
    (void)state;
    assert_replays(PROGRAM("playground"), "--scene=bullets");
}

static void one_demo_refuses_the_recording_of_another(void **state) {
    (void)state;
    program run;
    assert_int_equal(program_run(&run, PROGRAM("hello"), "--record", RECORDING), 0);
    assert_int_equal(program_run(&run, PROGRAM("managers"), "--replay", RECORDING), 1);
    assert_contains(run.err, "another program, amc-hello");
    assert_string_equal(run.out, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_meadow_replays),
        cmocka_unit_test(the_playground_replays_the_scene_that_was_chosen),
        cmocka_unit_test(one_demo_refuses_the_recording_of_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
